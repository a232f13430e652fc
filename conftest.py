"""Being here, this file also lets every test import `testkit`."""

import signal

import pytest

pytest.register_assert_rewrite("testkit")
pytest_plugins = ["testkit.resume"]

# A background job ignores interrupts, and so would every command that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)
