"""The server for browser tests. Microgames take no typed dice, so here their luck is fixed.

Each microgame table has dice of its own, all with one seed, and the Valley is dealt a stacked pack.
"""

from collections import defaultdict
from dataclasses import replace

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from gmtools.cli import main
from rulesets.engine import Dice, perform
from rulesets.engine.documents import differences
from sheets.base import worker_process
from tests.rulesets.valley_of_evil.scenes import GOOD, SECOND, VERY_EVIL, lay_out

SEED = 1
HANDS, FIRST_DRAW, DECK = (GOOD, VERY_EVIL, SECOND), "KD", "KC QC 5S KH QH 6S JD 7C JH"

PBKDF2PasswordHasher.iterations = 1
worker_process.NICENESS = 0  # or other tests would starve a forecast; workers import this file too

_perform = perform.perform
_dice_of_host = defaultdict(lambda: Dice(SEED))


def stack_the_pack(play):
    lay_out(play.game.state, HANDS, FIRST_DRAW, DECK)


def loaded(before, seat, request, dice):
    if before.ruleset.is_rpg:
        return _perform(before, seat, request, dice)
    host = next(one.id for one in before.game.seats.values() if one.host)
    outcome = _perform(before, seat, request, _dice_of_host[host])
    starts_valley = (before.ruleset.id, request.action) == ("valley-of-evil", "start")
    if not starts_valley or len(before.game.players) != len(HANDS):
        return outcome
    stacked = perform.change(outcome.snapshot, seat, stack_the_pack, dice).snapshot
    changes = differences(before.image, stacked.image)
    # Of the events, only the first is still true: the others tell each player their hand.
    return replace(outcome, snapshot=stacked, changes=changes, events=outcome.events[:1])


if __name__ == "__main__":
    perform.perform = loaded
    main()
