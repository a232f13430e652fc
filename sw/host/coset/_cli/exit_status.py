"""The command's exit statuses, beside 0 and those of signals."""

NOT_VALID = 1  # a signature, identification, file or known answer did not verify
BAD_INPUT = 2
TARGET_FAILED = 3
