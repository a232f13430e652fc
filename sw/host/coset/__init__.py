"""Code-based cryptography on the host, on a simulated SoC or on a board."""

from coset._errors import CosetError, InputError, TargetError

__all__ = ["CosetError", "InputError", "TargetError"]
