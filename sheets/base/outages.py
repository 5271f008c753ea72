"""Tells trouble with the disk or the database, which passes, from a fault in the program."""

import errno

from django.db import DatabaseError, InterfaceError, OperationalError
from django.utils.translation import gettext as _

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_POSTGRESQL_DISK_FULL = "53100"
_POSTGRESQL_PAST_A_LIMIT = "54"
_SQLITE_UNREACHABLE = ("SQLITE_CANTOPEN", "SQLITE_BUSY", "SQLITE_READONLY", "SQLITE_PROTOCOL")
_SQLITE_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


def outage(error: BaseException | None) -> str | None:
    """A sentence for the user, if the error is an outage."""
    full = _("The server’s disk is full, so that was not saved. Try again once there is room.")
    lost = _("The server cannot reach its database. Try again in a moment.")
    if isinstance(error, OSError):
        return full if error.errno in NO_ROOM else None
    if not isinstance(error, DatabaseError | InterfaceError):
        return None
    if sqlite := getattr(error.__cause__, "sqlite_errorname", ""):
        if sqlite == "SQLITE_FULL":
            return full
        if sqlite.startswith("SQLITE_IOERR"):
            return _("The server’s disk is full or failing. Try again once that is put right.")
        if sqlite.startswith(_SQLITE_DAMAGED):
            return _("The server’s database is damaged, and has to be restored from a backup.")
        return lost if sqlite.startswith(_SQLITE_UNREACHABLE) else None
    code = getattr(error.__cause__, "sqlstate", None) or ""
    if code == _POSTGRESQL_DISK_FULL:
        return full
    passing = isinstance(error, OperationalError | InterfaceError)
    return lost if passing and not code.startswith(_POSTGRESQL_PAST_A_LIMIT) else None
