"""The contract between a game and the rest of the product."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from inspect import signature
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

from pydantic import BaseModel

from rulesets.engine.actions import Action, Question, Reason
from rulesets.engine.dice import Dice
from rulesets.engine.fields import Model, Name, Nothing
from rulesets.engine.foreign import AdventureRules
from rulesets.engine.game import AnyCharacter, Character, Game, Request, Seat
from rulesets.engine.refusals import Malformed
from rulesets.engine.stash import StashRules
from rulesets.engine.thing import Things
from rulesets.engine.thing_rules import ThingRules

if TYPE_CHECKING:
    from rulesets.engine.cards import Deck
    from rulesets.engine.forecast import Tactics
    from rulesets.engine.layout import Page

T = TypeVar("T")
Document: TypeAlias = dict[str, Any]
Look: TypeAlias = Mapping[str, str]
"""What one viewer has picked on screen and not yet acted on, such as a modifier."""
Parts: TypeAlias = dict[str, Document]
"""The context of each template `<ruleset id>/<part>.html`, in the order shown."""
STANDARD_ACTIONS: list[Callable[[Ruleset], Sequence[Action]]] = []
"""Each gives a ruleset actions that it need not declare. The package fills it when imported."""


class Stat(NamedTuple):
    label: str
    value: str
    why: str = ""


class Vitals(NamedTuple):
    """A character at a glance. Only `health`, `down` and `defeated` are shown for a foe."""

    health: str  # a word
    down: bool = False  # cannot act
    defeated: bool = False  # out for good: gets no turn, and can be cleared away
    meter: tuple[int, int] | None = None  # such as HP and maximum HP
    summary: str = ""  # such as "Level 3"
    stats: Sequence[Stat] = ()
    may_rally: bool = False  # defeated only for now, so a new fight keeps them a place
    unfinished: bool = False  # still being made, so they join a fight only once that is done
    halved: bool = False  # at half health or less, in a game with no meter


class Foe(Model):
    name: Name
    data: Document
    minor: bool = False
    note: str = ""
    things: Things = []


class Initiative(NamedTuple):
    rank: Sequence[int]  # compared, highest first; the engine breaks a tie by chance
    shown: int | None = None


@dataclass(frozen=True, kw_only=True)
class CharacterRules:
    sheet: type[BaseModel]
    derive: Callable[[Any], BaseModel]  # (character)
    vitals: Callable[[Any, Any], Vitals]  # (character, derived)
    # These four get the table's `options` too, if they have a parameter of that name.
    random: Callable[..., tuple[str, BaseModel]]  # (dice): a name and a legal sheet
    printed_sheet: Callable[..., Page]  # (character, or None for a blank)
    gm_reference: Callable[..., Page] | None = None
    hand: Callable[..., Deck] | None = None  # (character)
    meter_label: str = "HP"  # what `Vitals.meter` measures
    harm: Sequence[str] = ()  # paths into the sheet, such as "foe.taken"; without them it is whole
    foes: Sequence[Foe] = ()
    # The few numbers that a GM types for a new foe, and the sheet that they make.
    quick_foe: tuple[type[BaseModel], Callable[[Any], BaseModel]] | None = None
    # (sheet): those numbers as a sheet has them; (sheet, some of them): the edit that sets them.
    # Neither is needed where they are fields of the sheet, under the same names.
    foe_stats: Callable[[Any], Document] | None = None
    foe_changes: Callable[[Any, Document], Document] | None = None
    # (sheet before, merged data, the GM's changes): adjusts the data that follows from an edit.
    edited: Callable[[Any, Document, Document], None] | None = None
    on_arrive: Callable[[Any, Any], None] | None = None  # (play, character): new, or from elsewhere
    on_leave: Callable[[Any, Any], None] | None = None  # (play, character): forget them


@dataclass(frozen=True, kw_only=True)
class FightRules:
    initiative: Callable[[Any, Any], Initiative]  # (play, character)
    on_turn_start: Callable[[Any, Any], None] | None = None  # (play, character), once a round
    on_round_end: Callable[[Any], None] | None = None  # (play)
    # (play): tidy up and return True, or ask something and return False to keep the fight on.
    on_end: Callable[[Any], bool] | None = None
    tactics: Tactics | None = None  # how a forecast plays
    why_turn_waits: Callable[[Any], Reason] | None = None  # (view)


@dataclass(frozen=True, kw_only=True)
class RollCall:
    """How the GM asks the whole party for a roll."""

    action: Action  # it logs an event of kind "call" about all who are asked
    question: Question  # what each of them is asked
    result: str = "check"  # the kind of the event that tells how a roll went
    decline: str = "decline"  # the answer's flag that passes; an empty answer rolls
    own_form: bool = False  # the ruleset's board has a form for it, so the site adds none


@dataclass(frozen=True, kw_only=True)
class PartyRules:
    """The GM's tools for the whole party. What is named here needs no listing in `actions`."""

    overview: Callable[[Any], Sequence[Stat]]  # (character view): the same labels for everyone
    note: str = ""  # stands under the overview
    # By a button's label: actions with an actor, which the GM can take for several at once.
    # One with no actor is taken once, with all of them in its `who`.
    for_each: Mapping[str, Action] = field(default_factory=dict)
    call: RollCall | None = None
    gifts: Sequence[Action] = ()  # from their actor to a `target`; the site makes their forms
    stash: StashRules = field(default_factory=StashRules)
    on_hire: Callable[[Any, Any], None] | None = None  # (play, NPC): a player runs them now

    @property
    def actions(self) -> list[Action]:
        return [*self.for_each.values(), *([self.call.action] if self.call else []), *self.gifts]


@dataclass(frozen=True, kw_only=True)
class Screens:
    """Context for the ruleset's templates. It must convert to JSON, which is its cache key."""

    sheet: Callable[[Any, Any, Look], Parts] | None = None  # (view, character, look)
    board: Callable[[Any, Look], Parts] | None = None  # (view, look)
    # (view, prompt, look): context for `<ruleset id>/prompts/<kind>.html`.
    prompt: Callable[[Any, Any, Look], Document] | None = None
    reference: Callable[[], Document] | None = None  # for rules.html, create.html and foe.html
    folder: str = ""  # of its templates and static files, where several games share them


@dataclass(frozen=True, kw_only=True)
class Upgrade:
    """Turns documents of one rules version into the next, plain dict to dict."""

    table: Callable[[Document], Document] = lambda document: document
    sheet: Callable[[Document], Document] = lambda data: data


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruleset:
    id: str
    name: str
    blurb: str
    credit: str
    view: Callable[[Any, Seat], BaseModel]  # (game, seat): what the seat may know of the state
    actions: Sequence[Action]
    questions: Sequence[Question] = ()
    state: type[BaseModel] = Nothing
    options: type[BaseModel] = Nothing
    characters: CharacterRules | None = None  # a microgame has none
    fights: FightRules | None = None
    party: PartyRules | None = None
    things: ThingRules | None = None  # without it, characters have no things
    adventures: AdventureRules | None = None  # how it takes what was written for other games
    on_night_end: Callable[[Any], None] | None = None  # (play): the GM ends a game night
    # (game, seat, dice): changes in place, at random, what `view` keeps from the seat.
    redraw: Callable[[Any, Seat, Dice], None] | None = None
    bot: Callable[[Any, Dice], Request | None] | None = None  # (view, dice)
    running: Callable[[Any], bool] | None = None  # (view): whether a microgame is under way
    dealt_in: Callable[[Any], bool] = lambda view: True  # (view): the seat is in that game
    players: tuple[int, int] = (1, 12)
    upgrades: Sequence[Upgrade] = ()
    screens: Screens = field(default_factory=Screens)
    decks: Callable[[], Sequence[Deck]] = tuple
    table_decks: Callable[[Any], Sequence[Deck]] | None = None  # (view): with the table's edits
    printables: Mapping[str, Callable[..., Page]] = field(default_factory=dict)  # by title
    demo: Sequence[Request] = ()
    # A folder with any of `adventure.md`, its maps, and `tables.toml`. See docs/dungeons.md.
    ready_to_play: Path | None = None
    rank: int = 50  # lists of games put the lowest first
    icon: str = "dices"  # a Lucide name
    hue: int = 30  # of the accent colour, in OKLCH degrees

    @property
    def is_rpg(self) -> bool:
        return self.characters is not None

    @property
    def folder(self) -> str:
        return self.screens.folder or self.id

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    @property
    def character_rules(self) -> CharacterRules:
        if self.characters is None:
            raise Malformed(f"{self.name} has no characters.")
        return self.characters

    @property
    def thing_rules(self) -> ThingRules:
        if self.things is None:
            raise Malformed(f"{self.name} has no things.", field="things")
        return self.things

    @cached_property
    def action_named(self) -> Mapping[str, Action]:
        """Every action by name. A ruleset's own replaces a standard one of the same name."""
        given = (one for source in STANDARD_ACTIONS for one in source(self))
        declared = (*given, *self.actions)
        return {one.name: one for one in declared}

    @cached_property
    def question_named(self) -> Mapping[str, Question]:
        called = [self.party.call.question] if self.party and self.party.call else []
        return {one.kind: one for one in (*called, *self.questions)}

    @cached_property
    def character_model(self) -> type[AnyCharacter]:
        return Character[self.character_rules.sheet]  # type: ignore[name-defined]

    @cached_property
    def game_model(self) -> type[Game[Any, Any, Any]]:
        sheet = self.characters.sheet if self.characters else Nothing
        return Game[sheet, self.state, self.options]  # type: ignore[valid-type,name-defined]

    def at_table(
        self,
        options: BaseModel | None,
        describe: Callable[..., T],
        *given: Any,
        state: BaseModel | None = None,
    ) -> T:
        """Call a printer with whichever of these it asks for. With no table, both are None."""
        known = {"options": self.options() if options is None else options, "state": state}
        asked = signature(describe).parameters
        return describe(*given, **{name: one for name, one in known.items() if name in asked})

    def new_game(self, seats: Sequence[Seat] = ()) -> Game[Any, Any, Any]:
        seated = {seat.id: seat for seat in seats}
        return self.game_model(state=self.state(), options=self.options(), seats=seated)


def no_state(game: Game[Any, Any, Any], seat: Seat) -> BaseModel:
    """The `view` of a ruleset that keeps no state of its own for the table."""
    return Nothing()
