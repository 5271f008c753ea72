"""Sizes foes for a party: by the forecast where the game has one, and else by rule of thumb."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, NamedTuple

from rulesets.engine import Dice, Ruleset
from rulesets.engine.conversion import convert_foe, rules_of
from rulesets.engine.forecast import Skirmish
from rulesets.engine.foreign import StatBlock
from rulesets.engine.game import AnyCharacter
from rulesets.engine.rpg.foes import starters
from rulesets.engine.simulation import Tally, play_out
from rulesets.engine.stat_blocks import find_stat_blocks
from rulesets.engine.threat import HIT_DIE, dice_near
from sheets.dungeons.generator.order import Pitch

LOOKS = (12, 40, 120, 300)  # fights in all: the closer the call, the more are played
MOST = 12  # of one kind
_HIT_POINTS = (1, 2, 3, 4, 5, 6, 7, 9, 11, 13, 15, 18, 21, 25, 30, 36, 43, 52, 62, 75, 90, 110)
# For each hero, how many come; and where no forecast can say, their hit points.
_BUILDS = {"small": (1.0, 2), "middling": (0.6, 5), "big": (0.25, 15), "villain": (0, 21)}


class Party(NamedTuple):
    ruleset: Ruleset
    heroes: Sequence[AnyCharacter]
    options: Any


class Foe(NamedTuple):
    name: str
    stats: str = ""  # a stat block, in a game that converts them
    like: str = ""  # or else the starter foe that stands in
    character: AnyCharacter | None = None
    rung: int | None = None  # foes on one rung differ only in name


class Band(NamedTuple):
    foe: Foe
    number: int


def stat_line(name: str, attack: str, hit_points: int) -> str:
    level = round(hit_points / HIT_DIE)
    hit_dice = {1: "¼", 2: "½", 3: "½"}.get(hit_points, level)
    armor, bonus = min(17, 11 + hit_points // 6), min(12, max(0, level - 1))
    damage = dice_near(min(14, 1.7 + hit_points / 5))
    return (
        f"{name[0].upper()}{name[1:]}: AC {19 - armor} [{armor}], HD {hit_dice} ({hit_points}hp), "
        f"Att 1 × {attack} ({damage}), THAC0 {19 - bonus} [+{bonus}]"
    )


class Sizer:
    def __init__(
        self, party: Party, pitch: Pitch, dice: Dice, written: Sequence[StatBlock] = ()
    ) -> None:
        """The `written` stat blocks are in the text already, so only their numbers can change."""
        self._party, self._pitch, self._dice = party, pitch, dice
        self._written = {block.name.casefold(): block for block in written}
        fights = party.ruleset.fights
        self._tactics = fights.tactics if fights else None
        self._tallies: dict[object, Tally] = {}
        self._converts = rules_of(party.ruleset).foe is not None
        self._starters = [] if self._converts else self._weakest_first()

    @property
    def forecasts(self) -> bool:
        return bool(self._tactics and (self._converts or self._starters))

    def band(self, name: str, attack: str, build: str) -> Band:
        usual = min(MOST, max(1, round(_BUILDS[build][0] * len(self._party.heroes))))
        if not self.forecasts:
            return Band(self._by_thumb(name, attack, build), usual)
        least = self._pitch.room
        foe = self._strongest(name, attack, usual, [], least)
        most = MOST if name.casefold() in self._written else min(MOST, usual + 2)
        return Band(foe, max(1, self._how_many(foe, usual, most, [], least)))

    def last_stand(self, name: str, attack: str, followers: Band) -> list[Band]:
        escort = int(followers.number > 2)  # more come only if they leave the villain the star
        if not self.forecasts:
            villain = self._by_thumb(name, attack, "villain")
        else:
            least = self._pitch.last
            villain = self._strongest(name, attack, 1, [Band(followers.foe, escort)], least)
            escort = self._how_many(followers.foe, escort, MOST, [Band(villain, 1)], least)
        return [Band(villain, 1), *([Band(followers.foe, escort)] if escort else [])]

    def _by_thumb(self, name: str, attack: str, build: str) -> Foe:
        hit_points = _BUILDS[build][1] * self._pitch.target / 12
        share = bisect_left(_HIT_POINTS, hit_points) / len(_HIT_POINTS)
        return self._foe(name, attack, int(share * self._rungs + 0.01))

    @property
    def _rungs(self) -> int:
        return len(self._starters or _HIT_POINTS)

    def _strongest(
        self, name: str, attack: str, number: int, beside: list[Band], least: float
    ) -> Foe:
        def too_strong(rung: int) -> bool:
            return not self._wins([Band(self._foe(name, attack, rung), number), *beside], least)

        if name.casefold() in self._written:
            return self._foe(name, attack, 0)
        rung = bisect_left(range(self._rungs), True, key=too_strong)
        return self._foe(name, attack, max(0, rung - 1))

    def _how_many(self, foe: Foe, number: int, most: int, beside: list[Band], least: float) -> int:
        def wins(against: int) -> bool:
            return self._wins([*beside, Band(foe, against)], least)

        start = number
        while number < most and wins(number + 1):
            number += 1
        while 0 < number <= start and not wins(number):
            number -= 1
        return number

    def _foe(self, name: str, attack: str, rung: int) -> Foe:
        if not self._converts:
            return self._starters[rung]._replace(name=name) if self._starters else Foe(name)
        stats = stat_line(name, attack, _HIT_POINTS[rung])
        written = self._written.get(name.casefold())
        made = convert_foe(self._party.ruleset, written or find_stat_blocks(stats)[0])
        return Foe(name, stats, character=made.file.character, rung=None if written else rung)

    def _weakest_first(self) -> list[Foe]:
        rules = self._party.ruleset.character_rules
        made = {name: make().character for name, make in starters(self._party.ruleset).items()}

        def strength(name: str) -> tuple[bool, int]:
            meter = rules.vitals(made[name], rules.derive(made[name])).meter
            return not made[name].minor, meter[1] if meter else 0

        foes = (name for name in sorted(made, key=strength) if made[name].is_foe)
        return [Foe(name, like=name, character=made[name]) for name in foes]

    def _wins(self, bands: list[Band], least: float) -> bool:
        assert self._tactics
        kinds = [one.foe.character for one in bands for _copy in range(one.number)]
        foes = [one.model_copy(update={"id": f"foe-{at}"}) for at, one in enumerate(kinds) if one]
        skirmish = Skirmish(self._party.heroes, foes, self._party.options)
        key = tuple((foe.name if foe.rung is None else foe.rung, n) for foe, n in bands if n)
        tally = self._tallies.get(key)
        for runs in LOOKS:
            if tally is None or (tally.runs < runs and abs(tally.chance - least) < tally.margin):
                tally = play_out(self._tactics, skirmish, runs, self._dice, tally)
        assert tally
        self._tallies[key] = tally
        return tally.chance >= least
