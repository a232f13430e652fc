"""Builds that run again only when their sources change, and that processes can share."""

import fcntl
import hashlib
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from coset._paths import build_folder

_STAMP = "sources.sha256"


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Holds the lock file beside `path`, waiting for any other process that has it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.with_name(path.name + ".lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def fingerprint(sources: Iterable[Path], settings: object = None) -> str:
    """A digest of the files' names and contents, and of `repr(settings)`."""
    digest = hashlib.sha256(repr(settings).encode())
    for source in sorted(sources):
        digest.update(source.name.encode() + hashlib.sha256(source.read_bytes()).digest())
    return digest.hexdigest()


def cached_build(
    name: str, sources: Iterable[Path], recipe: Callable[[Path], object], *, settings: object = None
) -> Path:
    """Gives the folder build/`name`, first emptying it and calling `recipe` on it if it is stale.

    It is stale when `sources` or `settings` differ from those of the last build that finished.
    `name` may have slashes, but one build's folder must not lie inside another's.
    """
    folder = build_folder() / name
    stamp = folder / _STAMP
    wanted = fingerprint(sources, settings)
    with locked(folder):
        if not stamp.is_file() or stamp.read_text() != wanted:
            stamp.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(exist_ok=True)
            recipe(folder)
            stamp.write_text(wanted)
    return folder
