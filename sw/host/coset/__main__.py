"""`python -m coset` is the `coset` command."""

import sys

from coset._cli.main import main

sys.exit(main())
