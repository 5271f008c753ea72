"""Which paper sheets are out of date after a night. It is what would be printed that counts."""

import hashlib
import json

from sheets.core.access import Sitting
from sheets.journal.models import Night
from sheets.paper import jobs
from sheets.paper.models import NightSheets


def _digests(sitting: Sitting) -> dict[str, str]:
    pages = {key: jobs.bare_sheet(sitting, key) for key in jobs.party_of(sitting)}
    return {key: hashlib.sha256(repr(one).encode()).hexdigest()[:16] for key, one in pages.items()}


def remember(sitting: Sitting, night: Night) -> None:
    edge = "at_end" if night.last_id else "at_start"
    NightSheets.objects.update_or_create(
        night=night, defaults={edge: json.dumps(_digests(sitting))}
    )


def characters(sitting: Sitting) -> list[str]:
    """Those whose sheets differ from before the latest night.

    That is when the night before it ended, so a level gained between the two counts.
    """
    before: dict[str, str] = {}
    latest = list(Night.objects.filter(table_id=sitting.table.id).order_by("-number")[:2])
    for night, edge in zip(latest, ("at_start", "at_end"), strict=False):
        for text in NightSheets.objects.filter(night=night).values_list(edge, flat=True):
            before |= json.loads(text)
    return [key for key, digest in _digests(sitting).items() if before.get(key) != digest]
