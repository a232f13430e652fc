"""The `coset` command."""
