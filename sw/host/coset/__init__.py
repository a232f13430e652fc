"""Code-based cryptography on the host, on a simulated SoC or on a board."""

from coset._connect import connect
from coset._errors import CosetError, InputError, TargetError
from coset._keys import Ciphertext, PublicKey, SecretKey
from coset._results import Cost, Decapsulation, DeviceInfo, Encapsulation, KeyPair, SlotKey
from coset._schemes import Scheme, scheme, schemes
from coset._target import Target

__all__ = [
    "Ciphertext",
    "CosetError",
    "Cost",
    "Decapsulation",
    "DeviceInfo",
    "Encapsulation",
    "InputError",
    "KeyPair",
    "PublicKey",
    "Scheme",
    "SecretKey",
    "SlotKey",
    "Target",
    "TargetError",
    "connect",
    "scheme",
    "schemes",
]
