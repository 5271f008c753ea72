"""What one seat may know. A view is built up from that, never stripped down from the game."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeAlias, TypeVar

from pydantic import BaseModel

from rulesets.engine.actions import Action, Reason
from rulesets.engine.answering import calls_of
from rulesets.engine.calls import Call
from rulesets.engine.clocks import ClockView
from rulesets.engine.conditions import describe_duration
from rulesets.engine.documents import Image, save_game
from rulesets.engine.game import AnyCharacter, AnyGame, OptionsT, Prompt, Seat, SheetT
from rulesets.engine.refusals import Objection
from rulesets.engine.ruleset import Ruleset, Stat
from rulesets.engine.sides import Side, Sided
from rulesets.engine.stash import Stash
from rulesets.engine.thing import Thing

DerivedT = TypeVar("DerivedT", bound=BaseModel)
SeenT = TypeVar("SeenT", bound=BaseModel)


@dataclass(frozen=True)
class CharacterView(Sided, Generic[SheetT, DerivedT]):
    id: str
    name: str
    owner: str | None
    player: str  # the owner's name
    npc: bool
    hidden: bool
    absent: bool
    health: str
    down: bool
    defeated: bool
    conditions: list[dict[str, str]]  # each with `name` and `lasts`
    side: Side = "foe"  # of an NPC
    hired: bool = False  # an ally whom a player runs
    # The rest is left out for a foe whose numbers are secret.
    data: SheetT | None = None
    derived: DerivedT | None = None
    meter: tuple[int, int] | None = None
    summary: str = ""
    stats: tuple[Stat, ...] = ()
    unfinished: bool = False
    minor: bool = False
    shown: bool = False
    things: tuple[Thing, ...] = ()  # with the conditions that do something

    @property
    def held(self) -> tuple[Thing, ...]:
        """As `Character.held`, so that a function can take either."""
        return self.things

    def numbers(self) -> tuple[SheetT, DerivedT]:
        """For a character that the seat is known to see in full, such as an actor."""
        assert self.data is not None and self.derived is not None
        return self.data, self.derived


@dataclass(frozen=True)
class FightView:
    round: int
    active: str | None
    order: list[str]
    initiative: dict[str, int]
    spent: dict[str, list[str]]  # by the id of each combatant whose turn is open


@dataclass(frozen=True)
class PromptView:
    id: str
    kind: str
    text: str
    character: str | None
    asked: str  # the name of the seat that is asked
    mine: bool  # False where the GM sees somebody else's
    data: dict[str, Any]


@dataclass(frozen=True)
class View(Generic[SheetT, DerivedT, SeenT, OptionsT]):
    ruleset: Ruleset = field(repr=False)
    seat: Seat
    seats: dict[str, Seat]
    solo: bool
    state: SeenT
    options: OptionsT
    characters: dict[str, CharacterView[SheetT, DerivedT]]
    fight: FightView | None
    prompts: list[PromptView]
    waiting_for: list[str]  # the names of other seats that have been asked something
    calls: list[Call] = field(default_factory=list)  # the GM's, oldest first
    clocks: list[ClockView] = field(default_factory=list)
    stash: Stash = field(default_factory=Stash)
    overheard: list[PromptView] = field(default_factory=list)  # other seats', if asked aloud

    @property
    def turn_seen(self) -> str:
        """Tells one turn from the next, as this seat sees them. A waiting action stores it."""
        return f"{self.fight.round} {self.fight.active}" if self.fight else "none"

    def controls(self, character: CharacterView[SheetT, DerivedT]) -> bool:
        if self.seat.is_gm:
            return True
        own = self.seat.role == "player" and character.owner == self.seat.id
        return own and (character.hired or not character.npc)

    @cached_property
    def mine(self) -> list[CharacterView[SheetT, DerivedT]]:
        """A player's own characters come before their hirelings."""
        mine = [one for one in self.characters.values() if self.controls(one)]
        return mine if self.seat.is_gm else sorted(mine, key=lambda one: one.hired)

    @cached_property
    def lineup(self) -> object:
        """While this stays equal, so does any list of whom a character can aim at."""
        everyone = [
            (
                one.id,
                one.name,
                one.npc,
                one.side,
                one.absent,
                one.defeated,
                one.down and [one.health],
            )
            for one in self.characters.values()
        ]
        return self.solo, self.fight and self.fight.order, everyone

    @property
    def party(self) -> list[CharacterView[SheetT, DerivedT]]:
        return [one for one in self.characters.values() if not one.npc and not one.absent]

    @property
    def company(self) -> list[CharacterView[SheetT, DerivedT]]:
        """The party and its hirelings."""
        hirelings = [one for one in self.characters.values() if one.hired and not one.absent]
        return self.party + hirelings

    def may_take(self, action: Action, actor: CharacterView[SheetT, DerivedT] | None) -> bool:
        """Whether the action is this seat's to take at all, whatever the state of play."""
        if self.seat.role == "onlooker" or (actor and not self.controls(actor)):
            return False
        return {"gm": self.seat.is_gm, "host": self.seat.host, "player": True}[action.who]

    def why_not(self, name: str, actor: CharacterView[SheetT, DerivedT] | None = None) -> str:
        """The reason why an action is not on offer, or "" if it is."""
        action = self.ruleset.action_named[name]
        if not self.may_take(action, actor):
            return "That is not yours to do."
        return self.in_the_way(action.when(self, actor) if action.when else None)

    def in_the_way(self, reason: Reason) -> str:
        waved_through = isinstance(reason, Objection) and reason.kind == "turn" and self.seat.is_gm
        return "" if reason is None or waved_through else str(reason)

    def reasons(self, actor: CharacterView[SheetT, DerivedT] | None = None) -> dict[str, str]:
        """`why_not` for each action that is this seat's to take, with that actor or with none."""
        wrong_kind = "none" if actor else "required"
        return {
            name: self.in_the_way(action.when(self, actor) if action.when else None)
            for name, action in self.ruleset.action_named.items()
            if action.actor != wrong_kind and self.may_take(action, actor)
        }


AnyView: TypeAlias = View[Any, Any, Any, Any]
AnyCharacterView: TypeAlias = CharacterView[Any, Any]


class Snapshot:
    """A game that nobody will change again, so what is worked out from it can be kept."""

    def __init__(self, ruleset: Ruleset, game: AnyGame, image: Image | None = None) -> None:
        self.ruleset = ruleset
        self.game = game
        self._image = image
        self._derived: dict[str, BaseModel] = {}
        self._seen: dict[tuple[str, bool], AnyCharacterView] = {}  # by id and `with_numbers`

    @property
    def image(self) -> Image:
        if self._image is None:
            self._image = save_game(self.ruleset, self.game)
        return self._image

    def keep_derived_from(self, earlier: Snapshot) -> None:
        for key, derived in list(earlier._derived.items()):
            if earlier.game.characters[key] is self.game.characters.get(key):
                self._derived[key] = derived
        if earlier.game.seats == self.game.seats:
            for place, seen in list(earlier._seen.items()):
                character = earlier.game.characters[seen.id]
                same = character is self.game.characters.get(seen.id)
                if same and seen.conditions == self._conditions(character):
                    self._seen[place] = seen

    def view(self, seat: Seat) -> AnyView:
        game = self.game
        characters = self._for_gm if seat.is_gm else self._for_others
        asked = [(prompt, game.seat_asked(prompt)) for prompt in game.open_prompts]
        prompts, overheard = [], []
        for prompt, whom in asked:
            if seat.is_gm or (whom and whom.id == seat.id):
                prompts.append(_prompt_view(prompt, whom, seat))
            elif self.is_aloud(prompt):
                overheard.append(_prompt_view(prompt, whom, seat))
        return View(
            ruleset=self.ruleset,
            seat=seat,
            seats=game.seats,
            solo=game.solo,
            state=self.ruleset.view(game, seat),
            options=game.options,
            characters=characters,
            fight=self._fight(characters),
            calls=calls_of(self.ruleset, game) if seat.is_gm else [],
            clocks=[
                one.seen(by_gm=seat.is_gm) for one in game.clocks if seat.is_gm or not one.secret
            ],
            stash=game.stash,
            prompts=prompts,
            overheard=overheard,
            waiting_for=sorted(
                {
                    whom.name
                    for prompt, whom in asked
                    if whom and whom.id != seat.id and not whom.is_gm and not prompt.quiet
                }
            ),
        )

    def is_aloud(self, prompt: Prompt) -> bool:
        question = self.ruleset.question_named.get(prompt.kind)
        about = self._for_others.get(prompt.character or "")
        return bool(question and question.aloud and about and about.data is not None)

    @cached_property
    def _for_gm(self) -> dict[str, AnyCharacterView]:
        return {key: self._character(one, True) for key, one in self.game.characters.items()}

    @cached_property
    def _for_others(self) -> dict[str, AnyCharacterView]:
        return {
            key: self._for_gm[key] if one.numbers_are_open else self._character(one, False)
            for key, one in self.game.characters.items()
            if not one.hidden
        }

    def _character(self, character: AnyCharacter, with_numbers: bool) -> AnyCharacterView:
        if (place := (character.id, with_numbers)) not in self._seen:
            self._seen[place] = self._built(character, with_numbers)
        return self._seen[place]

    def _conditions(self, character: AnyCharacter) -> list[dict[str, str]]:
        return [
            {"name": condition.name, "lasts": describe_duration(self.game, condition)}
            for condition in character.conditions
        ]

    def _built(self, character: AnyCharacter, with_numbers: bool) -> AnyCharacterView:
        """It outlasts the snapshot, so see `keep_derived_from` before reading more of the game."""
        rules = self.ruleset.character_rules
        if character.id not in self._derived:
            self._derived[character.id] = rules.derive(character)
        derived = self._derived[character.id]
        vitals = rules.vitals(character, derived)
        numbers: dict[str, Any] = {
            "data": character.data,
            "derived": derived,
            "meter": vitals.meter,
            "summary": vitals.summary,
            "stats": tuple(vitals.stats),
            "unfinished": vitals.unfinished,
            "minor": character.minor,
            "shown": character.shown,
            "things": tuple(character.held),
        }
        owner = self.game.seats.get(character.owner or "")
        return CharacterView(
            id=character.id,
            name=character.name,
            owner=owner.id if owner else None,
            player=owner.name if owner else "",
            npc=character.npc,
            side=character.side,
            hired=character.hired,
            hidden=character.hidden,
            absent=character.absent,
            health=vitals.health,
            down=vitals.down,
            defeated=vitals.defeated,
            conditions=self._conditions(character),
            **(numbers if with_numbers else {}),
        )

    def _fight(self, visible: dict[str, AnyCharacterView]) -> FightView | None:
        if (fight := self.game.fight) is None:
            return None
        turns = [turn for turn in fight.turns if turn.character in visible]
        return FightView(
            round=turns[0].round if turns else fight.round,
            active=turns[0].character if turns else None,
            order=[key for key in fight.order if key in visible],
            initiative={key: shown for key, shown in fight.initiative.items() if key in visible},
            spent={turn.character: turn.spent for turn in turns},
        )


def _prompt_view(prompt: Prompt, asked: Seat | None, seat: Seat) -> PromptView:
    return PromptView(
        id=prompt.id,
        kind=prompt.kind,
        text=prompt.text,
        character=prompt.character,
        asked=asked.name if asked else "",
        mine=asked is not None and asked.id == seat.id,
        data=prompt.data,
    )
