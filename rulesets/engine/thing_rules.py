"""What a game says about things, in its own terms. Each mapping goes from a key to its label."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeAlias

from rulesets.engine.actions import Reason
from rulesets.engine.thing import Period, Thing, Use

Measured: TypeAlias = Literal["dice", "number"] | Mapping[str, str] | None
"""How damage or healing is given: as dice, as a whole number, as one of these, or not at all."""
Edge: TypeAlias = Literal["advantage", "disadvantage"]


@dataclass(frozen=True)
class Using:
    """One use of a thing. A rule gets characters here, and a screen gets their views."""

    actor: Any
    thing: Thing
    modifier: int = 0  # for the situation
    edge: Edge | None = None

    @property
    def use(self) -> Use:
        return self.thing.use or Use()


class Odds(NamedTuple):
    label: str  # what the chance is of: "hits", "fails the save"
    chance: Fraction


class Pack(NamedTuple):
    id: str
    name: str
    things: Callable[[], list[Thing]]


@dataclass(frozen=True, kw_only=True)
class ThingRules:
    """With none of these given, things have words and uses, and leave conditions."""

    numbers: Mapping[str, str] = field(default_factory=dict)  # those that can get a bonus
    attacks: Mapping[str, str] = field(default_factory=dict)  # the ways to roll one
    saves: Mapping[str, str] = field(default_factory=dict)
    difficulty: int | None = None  # that of a usual save; None where saves have no such number
    damage: Measured = None
    healing: Measured = None
    slots: Mapping[str, str] = field(default_factory=dict)  # ways to be held or worn
    periods: tuple[Period, ...] = ("scene", "rest", "night")
    fight_is_scene: bool = True  # the end of a fight brings back a scene's uses
    currency: str = ""  # follows a price: "sp"
    own_gear: bool = False  # the game's sheet has a form for plain gear, so none is added
    # (play, character, thing): for a game that keeps, shows and prints things in a form of its own.
    receive: Callable[[Any, Any, Thing], None] | None = None
    shelf: str = ""  # the game's action that takes things as the table's own, if it has one
    packs: Sequence[Pack] = ()  # that a GM may add to the table's compendium

    # (play, using, targets): rolls, tells and applies it all. `things.Steps` makes one.
    resolve: Callable[[Any, Using, list[Any]], None] | None = None
    # (play, using): the rolls of one blow at nobody, for a sheet alone. `Steps` needs none.
    unaimed: Callable[[Any, Using], list[Any]] | None = None
    # (view, using): why not now, such as whose turn it is.
    cannot_use: Callable[[Any, Using], Reason] | None = None
    # (play, using): what it costs besides a use, such as the turn's action.
    pay: Callable[[Any, Using], None] | None = None
    # (view, using, target): nothing that the seat may not know, as when `target.data` is None.
    odds: Callable[[Any, Using, Any], list[Odds]] | None = None
    # (view, using): all that `odds` reads of others, as plain data, or None. It saves asking again.
    odds_read: Callable[[Any, Using], object] | None = None
    # (view, using): the numbers on its button, each a `Stat` with its explanation.
    button: Callable[[Any, Using], list[Any]] | None = None
    has_edge: Callable[[Any], bool] = lambda options: False  # whether rolls can have advantage
    # (character, thing): whether one with a slot can be equipped with nothing put away.
    fits: Callable[[Any, Thing], bool] | None = None
    # (play, character, thing): before it is equipped or put away. It may refuse, or make room.
    on_switch: Callable[[Any, Any, Thing], None] | None = None
    # (view, character): why they cannot handle their belongings now.
    cannot_handle: Callable[[Any, Any], Reason] | None = None
    cannot_switch: Callable[[Any, Any], Reason] | None = None  # the same, for equipping
    # (play, character): after every action, for what is stored and yet follows from bonuses.
    settle: Callable[[Any, Any], None] | None = None
