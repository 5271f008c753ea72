"""How large a request's body may be at each address."""

import re
from typing import NamedTuple

MAX_BODY_BYTES = 16_000_000
_HEADROOM = 1.28  # whatever reads a file that is just too large has the better message


class Limit(NamedTuple):
    stated: int  # what a refusal names
    outer: int  # where the server stops reading


_LIMITS: dict[re.Pattern[str], Limit] = {}


def expect(addresses: str, file_bytes: int) -> None:
    """Say that the addresses which match this pattern take a file of up to this size."""
    outer = MAX_BODY_BYTES if file_bytes < MAX_BODY_BYTES else round(file_bytes * _HEADROOM)
    _LIMITS[re.compile(addresses)] = Limit(file_bytes, outer)


def at(path: str) -> Limit:
    found = (limit for addresses, limit in _LIMITS.items() if addresses.search(path))
    return next(found, Limit(MAX_BODY_BYTES, MAX_BODY_BYTES))


def largest() -> int:
    return max(limit.outer for limit in _LIMITS.values())
