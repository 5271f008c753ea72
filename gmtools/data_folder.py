"""The files that a site keeps: its owner's alone, and used by one server at a time."""

import logging
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from filelock import FileLock, Timeout

from gmtools.environment import write_private

logger = logging.getLogger(__name__)

SQLITE_SUFFIXES = ("", "-wal", "-shm")


def backups() -> Path:
    return Path(settings.DATA_DIR, "backups")


def sqlite_file() -> Path | None:
    name = str(connection.settings_dict["NAME"])
    return Path(name) if connection.vendor == "sqlite" and "mode=memory" not in name else None


def prepare() -> None:
    """A folder that was there already may hold other things, so only our files are made private."""
    settings.DATA_DIR.mkdir(parents=True, exist_ok=True, mode=0o700)
    ours = [Path(settings.DATA_DIR, "secret-key"), backups(), *backups().glob("*")]
    if database := sqlite_file():
        # SQLite would let everyone read a new file. It gives its other two the mode of this one.
        with suppress(FileExistsError):
            database.touch(0o600, exist_ok=False)
        ours += [Path(f"{database}{suffix}") for suffix in SQLITE_SUFFIXES]
    for path in ours:
        _make_private(path)


def _make_private(path: Path) -> None:
    try:
        if (mode := stat.S_IMODE(path.stat().st_mode)) & ~stat.S_IRWXU:
            path.chmod(mode & stat.S_IRWXU)
    except FileNotFoundError:
        pass
    except OSError as error:
        logger.warning("Other users may be able to read %s: %s.", path, error.strerror)


@contextmanager
def alone(advice: str) -> Iterator[None]:
    """Keeps other servers off a SQLite file, since they would never hear of each other's changes.

    The system frees the lock however the process ends, so none is ever left to clear.
    """
    if (database := sqlite_file()) is None:
        yield
        return
    lock = FileLock(_beside(database, "lock"), timeout=0, mode=0o600)
    try:
        lock.acquire()
    except Timeout:
        raise CommandError(f"{_who_has(database)} {advice}") from None
    try:
        _beside(database, "server").unlink(missing_ok=True)  # that of one which was killed
        yield
    finally:
        lock.release()


def note_server(where: str) -> None:
    """For whoever finds the lock taken."""
    if database := sqlite_file():
        write_private(_beside(database, "server"), where)


def _who_has(database: Path) -> str:
    try:
        where = _beside(database, "server").read_text()
    except OSError:
        return f"Another gmtools is starting on {database}, or restoring it."
    return f"gmtools is already running on {database}, at {where}."


def _beside(database: Path, ending: str) -> Path:
    return Path(f"{database.resolve()}.{ending}")
