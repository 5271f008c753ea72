"""Writing a file that appears whole or not at all, and leaves nothing behind for long."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock


@contextmanager
def whole_or_not_at_all(path: Path) -> Iterator[BinaryIO]:
    """A file that only its owner can read, which takes its name once it is on the disk."""
    path.parent.stat()  # fails for a mistyped folder, which the lock would quietly make
    clear_leftovers(path.parent)
    part = path.with_name(f".gmtools-{secrets.token_hex(8)}.part")
    with _writing(part):
        with open(part, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)


def clear_leftovers(folder: Path) -> None:
    """Those of writers that were killed. A living writer holds its lock, and is left alone."""
    for part in folder.glob(".gmtools-*.part"):
        with suppress(OSError), _writing(part):  # a lock's Timeout is an OSError
            pass


@contextmanager
def _writing(part: Path) -> Iterator[None]:
    lock_file = Path(f"{part}.lock")
    lock = FileLock(lock_file, timeout=0, mode=0o600)
    lock.acquire()
    try:
        yield
    finally:
        lock.release()
        part.unlink(missing_ok=True)
        lock_file.unlink(missing_ok=True)
