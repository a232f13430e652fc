"""The operations, which are the same on every target."""

import dataclasses
import os
import threading
from typing import Self

from coset import _schemes
from coset._errors import InputError, TargetError
from coset._keys import Ciphertext, PublicKey, SecretKey
from coset._protocol import SEED_BYTES, SLOTS, Channel, Operation, RandomSource, Reply, Request
from coset._results import Cost, Decapsulation, DeviceInfo, Encapsulation, KeyPair, SlotKey
from coset._schemes import Scheme


class Target:
    """A connection to the service on one target. `coset.connect` makes it."""

    def __init__(self, name: str, channel: Channel, *, backend: str | None = None) -> None:
        self.name = name
        self._channel: Channel | None = channel
        self._backend = backend
        self._turn = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Releases the port or stops the simulator. A board keeps its slots."""
        with self._turn:
            channel, self._channel = self._channel, None
        if channel:
            channel.close()

    def info(self) -> DeviceInfo:
        reply, _ = self._run(Request(Operation.INFO))
        return reply.info()

    def keygen(
        self,
        scheme: str | Scheme,
        *,
        seed: bytes | None = None,
        random: RandomSource | None = None,
        allow_broken: bool = False,
        stages: bool = False,
    ) -> KeyPair:
        """Generates a key pair, from `seed` or `random` if one is given."""
        scheme = scheme_for_new_key(scheme, allow_broken=allow_broken)
        split = scheme.public_key_bytes
        total = split + scheme.secret_key_bytes
        reply, output = self._run_random(
            Request(Operation.KEYGEN, scheme, output_bytes=total, stages=stages), seed, random
        )
        return KeyPair(
            public_key=PublicKey(scheme, output[:split]),
            secret_key=SecretKey(scheme, output[split:]),
            cost=reply.cost(),
        )

    def encap(
        self,
        public_key: PublicKey,
        *,
        seed: bytes | None = None,
        random: RandomSource | None = None,
        stages: bool = False,
    ) -> Encapsulation:
        """Makes a shared secret and its ciphertext."""
        _require(public_key, PublicKey)
        scheme = public_key.scheme
        split = scheme.ciphertext_bytes
        request = Request(
            Operation.ENCAP,
            scheme,
            input=bytes(public_key),
            output_bytes=split + scheme.shared_secret_bytes,
            stages=stages,
        )
        reply, output = self._run_random(request, seed, random)
        return Encapsulation(
            ciphertext=Ciphertext(scheme, output[:split]),
            shared_secret=output[split:],
            cost=reply.cost(),
        )

    def decap(
        self, key: SecretKey | int, ciphertext: Ciphertext, *, stages: bool = False
    ) -> Decapsulation:
        """Recovers the shared secret with a secret key, or with the key in a slot.

        A ciphertext that does not decode gives the scheme's rejection key, not an error.
        """
        _require(ciphertext, Ciphertext)
        scheme = ciphertext.scheme
        if isinstance(key, int):
            slot, key_bytes = check_slot(key), b""
        else:
            _require(key, SecretKey)
            if key.scheme != scheme:
                raise InputError(
                    f"the key is for {key.scheme} and the ciphertext for {scheme}; "
                    "use those of one scheme"
                )
            slot, key_bytes = None, bytes(key)
        request = Request(
            Operation.DECAP,
            scheme,
            slot,
            input=key_bytes + bytes(ciphertext),
            output_bytes=scheme.shared_secret_bytes,
            stages=stages,
        )
        reply, output = self._run(request)
        return Decapsulation(shared_secret=output, cost=reply.cost())

    def keygen_in_slot(
        self, slot: int, scheme: str | Scheme, *, replace: bool = False, allow_broken: bool = False
    ) -> SlotKey:
        """Generates a key pair whose secret half never leaves the target."""
        check_slot(slot)
        scheme = scheme_for_new_key(scheme, allow_broken=allow_broken)
        request = Request(
            Operation.KEYGEN, scheme, slot, output_bytes=scheme.public_key_bytes, replace=replace
        )
        reply, output = self._run_random(request, None, None)
        return SlotKey(slot=slot, public_key=PublicKey(scheme, output), cost=reply.cost())

    def load(self, slot: int, secret_key: SecretKey, *, replace: bool = False) -> Cost:
        """Puts a secret key in a slot."""
        check_slot(slot)
        _require(secret_key, SecretKey)
        data = bytes(secret_key)
        reply, _ = self._run(
            Request(Operation.LOAD, secret_key.scheme, slot, data, replace=replace)
        )
        return reply.cost()

    def public_key(self, slot: int) -> PublicKey:
        """Fetches a slot's public key. For a loaded key, the first call generates it again."""
        scheme = self._scheme_in(slot)
        request = Request(Operation.PUBLIC_KEY, scheme, slot, output_bytes=scheme.public_key_bytes)
        _, output = self._run(request)
        return PublicKey(scheme, output)

    def wipe(self, slot: int | None = None) -> None:
        """Clears one slot, or every slot and all working memory."""
        self._run(Request(Operation.WIPE, slot=None if slot is None else check_slot(slot)))

    def _scheme_in(self, slot: int) -> Scheme:
        name = dict(enumerate(self.info().slots)).get(check_slot(slot))
        if name is None:
            raise InputError(
                f"slot {slot} of {self.name} is empty; fill it with `coset device load`"
            )
        return _schemes.scheme(name)

    def _run_random(
        self, request: Request, seed: bytes | None, random: RandomSource | None
    ) -> tuple[Reply, bytes]:
        if seed is None and random is None:
            # Each time, since the device has no entropy of its own and may have been reset.
            self._run(Request(Operation.SEED, seed=os.urandom(SEED_BYTES)))
        elif seed is not None and random is not None:
            raise InputError("both a seed and a random source were given; give one")
        elif seed is not None and len(seed) != SEED_BYTES:
            raise InputError(f"the seed has {len(seed)} bytes; give {SEED_BYTES}")
        return self._run(dataclasses.replace(request, seed=seed, random=random))

    def _run(self, request: Request) -> tuple[Reply, bytes]:
        request = dataclasses.replace(request, backend=self._backend)
        with self._turn:
            if self._channel is None:
                raise TargetError(f"the connection to {self.name} is closed; connect again")
            data, output = self._channel.exchange(request)
        reply = Reply(data, request, self.name)
        if len(output) != request.output_bytes:
            raise TargetError(
                f"{self.name} gave {len(output)} bytes instead of {request.output_bytes}; "
                "reset it and try again"
            )
        return reply, output


def scheme_for_new_key(name: str | Scheme, *, allow_broken: bool) -> Scheme:
    scheme = _schemes.scheme(name)
    if scheme.status == "broken" and not allow_broken:
        raise InputError(f"{scheme} is broken and protects nothing; for study, give --allow-broken")
    return scheme


def check_slot(slot: int) -> int:
    if slot not in range(SLOTS):
        raise InputError(f"there is no slot {slot}; choose from 0 to {SLOTS - 1}")
    return slot


def _require(value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"expected a coset.{kind.__name__}, not {type(value).__name__}")
