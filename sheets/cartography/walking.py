"""The way that a party must have come, so that it is uncovered with the place."""

from collections.abc import Collection
from heapq import heappop, heappush

from sheets.cartography.plan import Plan, is_place


def approach(plan: Plan, place: str, start: str, known: Collection[str]) -> list[str]:
    """From `start`. If no corridor leads from there to a new place, from anywhere `known`."""
    walked = _walk(plan, place, [start], known) if start != place else []
    if walked is None and place not in known:
        walked = _walk(plan, place, sorted(known), known, along_secrets=False)
    return walked or []


def _walk(
    plan: Plan, place: str, starts: list[str], known: Collection[str], along_secrets: bool = True
) -> list[str] | None:
    """The way with the least that is new, through no other place and no undiscovered door.

    But a passage that is entered by one secret door may be left by another, whose back is plain.
    """
    queue: list[tuple[int, int, str, bool, list[str]]] = [(0, 0, at, False, []) for at in starts]
    reached = set()
    while queue:
        doors, cost, here, in_secret, new = heappop(queue)
        if here == place:
            return new
        if (here, in_secret) in reached:
            continue
        reached.add((here, in_secret))
        for there, doorway in plan.ways_from(here):
            if not there or (is_place(there) and there != place):
                continue
            secret = doorway.id if doorway and doorway.door.secret else ""
            if secret and secret not in known:
                if along_secrets and in_secret and there == place:
                    heappush(queue, (1, cost, there, True, [*new, secret]))
                continue
            more = [] if there in known or there == place else [there]
            heappush(queue, (doors, cost + len(more), there, in_secret or bool(secret), new + more))
    return None
