"""What a rule is handed: a private copy of the game, dice, and a voice."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import islice
from typing import Any, Generic, TypeAlias

from rulesets.engine.actions import Reason
from rulesets.engine.dice import Dice
from rulesets.engine.events import ALL_BUT_GM, EVERYONE, GM_ONLY, Audience, Event, Tone
from rulesets.engine.game import (
    MAX_CHARACTERS,
    Character,
    Game,
    OptionsT,
    Prompt,
    Seat,
    SheetT,
    StateT,
)
from rulesets.engine.notation import Expression, parse
from rulesets.engine.real_dice import Cup, Replay
from rulesets.engine.refusals import Objection, Refusal, Unknown
from rulesets.engine.rolls import Die, Roll, Sides
from rulesets.engine.ruleset import Ruleset
from rulesets.engine.sums import Sum
from rulesets.engine.totals import Tally, fixed_handful


class Play(Generic[SheetT, StateT, OptionsT]):
    def __init__(
        self,
        ruleset: Ruleset,
        game: Game[SheetT, StateT, OptionsT],
        seat: Seat,
        *,
        cup: Cup,
        chance: Replay,
        ids: Dice,
        override: bool = False,
    ) -> None:
        self.ruleset = ruleset
        self.game = game
        self.seat = seat
        self.chance = chance  # for shuffles and tie-breaks, which are never typed
        self.events: list[Event] = []
        self.revealed = False  # set it when a player learns something: they cannot undo then
        # An action that waited for real dice was allowed when it began, and may have paid then.
        self.resumed = self.paid = False
        self.seen: Any = None  # the seat's view as its action began, if it asked for one
        self.cup = cup
        self._ids = ids
        self._override = override
        self._newcomers: set[str] = set()

    def new_id(self) -> str:
        return self._ids.new_id()

    def character(self, character_id: str, field: str = "target") -> Character[SheetT]:
        """A character that the acting seat names, and so must be able to see."""
        found = self.game.characters.get(character_id)
        if found is None or (found.hidden and not self.seat.is_gm):
            raise Unknown("There is no such character at this table.", field=field)
        return found

    def arrival_of(self, name: str) -> str:
        return f"{name} is ready to play." if self.game.solo else f"{name} joins the table."

    def add_character(self, name: str, data: SheetT, **fields: Any) -> Character[SheetT]:
        """A new character. A player's belongs to them; the GM's belongs to nobody yet."""
        characters = self.game.characters
        # Hidden foes do not count against a player, whom the refusal would tell of them.
        if sum(self.seat.is_gm or not one.hidden for one in characters.values()) >= MAX_CHARACTERS:
            raise Refusal(f"A table holds {MAX_CHARACTERS} characters. Archive some first.")
        own = (self.game.solo or not self.seat.is_gm) and not fields.get("npc")
        character = self.ruleset.character_model(
            **{"id": self.new_id(), "owner": self.seat.id if own else None, **fields},
            name=name,
            data=data,
            position=max((one.position for one in characters.values()), default=0) + 1,
        )
        characters[character.id] = character
        self._newcomers.add(character.id)
        if on_arrive := self.ruleset.character_rules.on_arrive:
            on_arrive(self, character)
        return character

    def check(self, reason: Reason, *about: Character[SheetT]) -> None:
        """Refuse for this reason, if there is one, unless the GM goes past it."""
        if reason is None:
            return
        settled = self.paid or self._override
        if self.resumed and isinstance(reason, Objection) and (settled or reason.kind == "turn"):
            return
        if not isinstance(reason, Objection) or not self.seat.is_gm:
            raise Refusal(str(reason))
        if reason.kind == "rules" and not self._override:
            raise Refusal(reason.reason, overridable=True)
        # The reason may name any foe's numbers, so only the GM reads it.
        text = "The GM overrides the rules." if reason.kind == "rules" else "The GM allows it."
        self.say("override", text, about=about, detail=reason.reason, gm_detail=True, tone="quiet")

    def throw(
        self,
        roller: Character[SheetT] | None,
        handful: Sequence[Sides],
        label: str,
        *,
        secret: bool = False,
        tally: Tally | None = None,
    ) -> list[Die]:
        """Throw dice for a character or, given none, for the acting seat.

        With a `tally`, someone who has real dice may call out their total.
        """
        owner = self.game.seat_of(roller) if roller else self.seat
        hero = roller is not None and (roller.hired or not roller.npc)
        if secret and self.seat.is_gm:
            hero = False
            owner = self.seat  # a player who was asked for the dice would know of the roll
        elif hero and self.seat.takes_called_rolls:
            owner = self.seat  # a player on paper may still have a seat, from another night
        if not self.ruleset.is_rpg or (roller and roller.hidden and not self.seat.is_gm):
            owner = None  # waiting for a hidden foe's real dice would give it away
        key = roller.id if roller else None
        return self.cup.throw(
            handful, owner, label, key, secret, key in self._newcomers, tally, hero
        )

    def roll(
        self,
        roller: Character[SheetT] | None,
        expression: str,
        label: str,
        bonus: Sum | None = None,
        *,
        secret: bool = False,
        naturals: bool = True,
    ) -> Roll:
        """Without `naturals`, a total that makes a d20's 1 or 20 is taken with no question."""
        tally = Tally(expression, plus=bonus.total if bonus else 0, naturals=naturals)
        roll = self.roll_parsed(roller, parse(expression), label, secret=secret, tally=tally)
        roll.label, roll.roller = label, roller.id if roller else None
        if bonus:
            roll.total += bonus.total
            roll.arithmetic += bonus.terms
        return roll

    def roll_parsed(
        self,
        roller: Character[SheetT] | None,
        expression: Expression,
        label: str,
        *,
        secret: bool = False,
        tally: Tally | None = None,
    ) -> Roll:
        """The roll as the expression alone makes it, with the expression's own label."""
        if not (handful := fixed_handful(expression)):
            return expression.roll(lambda dice: self.throw(roller, dice, label, secret=secret))
        tally = tally or Tally(expression.text, naturals=False)
        dice = iter(self.throw(roller, handful, label, secret=secret, tally=tally))
        roll = expression.roll(lambda some: list(islice(dice, len(some))))
        if roll.dice and roll.dice[0].stand_in:
            roll.arithmetic = f"{roll.total} on {expression.text}"
        return roll

    def called_damage(self, roller: Character[SheetT], expression: str, plus: int) -> int | None:
        """For a game that rolls damage later: what its dice made, if typed with the hit."""
        handful, tally = fixed_handful(parse(expression)), Tally(expression, plus=plus)
        faces = self.cup.called_damage(roller.id, "Damage", handful, tally)
        return tally.total(handful, faces) - plus if faces else None

    @property
    def has_more_faces(self) -> bool:
        """Whether faces came with the request that no roll has used yet."""
        return self.cup.has_more

    def together(self) -> AbstractContextManager[None]:
        """Ask for real dice all at once. No roll in the block may depend on another's faces."""
        return self.cup.together()

    def ask(
        self,
        kind: str,
        text: str,
        *,
        character: Character[SheetT] | None = None,
        seat: str | None = None,
        quiet: bool = False,
        data: dict[str, Any] | None = None,
        private: dict[str, Any] | None = None,
    ) -> Prompt:
        """Ask a character's player, a seat or, given neither, the GM."""
        prompt = Prompt(
            id=self.new_id(),
            kind=kind,
            text=text,
            character=character.id if character else None,
            seat=seat,
            quiet=quiet,
            data=data or {},
            private=private or {},
        )
        self.game.prompts.append(prompt)
        return prompt

    def say(
        self,
        kind: str,
        text: str,
        *,
        about: Sequence[Character[SheetT]] = (),
        rolls: Sequence[Roll] = (),
        detail: str = "",
        gm_detail: bool = False,
        tone: Tone = "",
        data: dict[str, Any] | None = None,
        to: Audience | None = None,
    ) -> None:
        """Log an event. Name in `about` everyone that it mentions, and secrets keep themselves.

        If one of them is hidden, only the GM is told. If one is a foe with secret numbers, the
        others get no `detail` or `data`, and of that foe's rolls only the total. So `text` must
        hold no foe's numbers. An explicit audience `to` gets the event whole.
        """
        if to is None and any(one.hidden for one in about):
            to = GM_ONLY
        event = Event(
            kind=kind,
            text=text,
            audience=to or EVERYONE,
            detail=detail,
            tone=tone,
            characters=list(dict.fromkeys(one.id for one in about)),
            rolls=list(rolls),
            data=data or {},
        )
        self.events.append(event)
        secret = {one.id for one in about if not one.numbers_are_open}
        if to is None and (gm_detail or (secret and (detail or data or rolls))):
            event.audience = GM_ONLY
            totals = [
                Roll(total=roll.total, label=roll.label, roller=roll.roller)
                if roll.roller in secret
                else roll
                for roll in rolls
            ]
            masked = {"audience": ALL_BUT_GM, "detail": "", "data": {}, "rolls": totals}
            self.events.append(event.model_copy(update=masked))


AnyPlay: TypeAlias = Play[Any, Any, Any]
