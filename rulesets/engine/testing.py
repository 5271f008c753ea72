"""A table in memory, for testing a ruleset without a database."""

from collections.abc import Sequence
from typing import Any

from rulesets.engine.dice import Dice
from rulesets.engine.events import Event, seen_by
from rulesets.engine.game import AnyCharacter, AnyGame, Request, Seat
from rulesets.engine.perform import change, perform
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import validated
from rulesets.engine.ruleset import Ruleset
from rulesets.engine.views import AnyView, Snapshot


def usual_seats(ruleset: Ruleset, players: int = 2) -> list[Seat]:
    """Seats with the ids "gm" (in an RPG), "p1", "p2"... and "onlooker"."""
    gm = [Seat("gm", "GM", "gm", host=True)] if ruleset.is_rpg else []
    playing = [
        Seat(f"p{number}", f"Player {number}", "player", host=not gm and number == 1)
        for number in range(1, players + 1)
    ]
    return [*gm, *playing, Seat("onlooker", "Onlooker", "onlooker")]


class MemoryTable:
    def __init__(
        self, ruleset: Ruleset, seats: Sequence[Seat] | None = None, seed: int = 0
    ) -> None:
        self.ruleset = ruleset
        self.dice = Dice(seed)
        self.snapshot = Snapshot(ruleset, ruleset.new_game(seats or usual_seats(ruleset)))
        self.log: list[Event] = []

    @property
    def game(self) -> AnyGame:
        """For reading only; `arrange` changes it."""
        return self.snapshot.game

    def __getitem__(self, character_id: str) -> AnyCharacter:
        return self.game.characters[character_id]

    def view(self, seat: str = "gm") -> AnyView:
        return self.snapshot.view(self.game.seats[seat])

    def derived(self, character_id: str) -> Any:
        return self.ruleset.character_rules.derive(self[character_id])

    def heard_by(self, seat: str) -> list[Event]:
        return seen_by(self.game.seats[seat], self.log)

    def arrange(self, rule: Any) -> None:
        """Change the game directly with `rule(play)`."""
        host = next(seat for seat in self.game.seats.values() if seat.host)
        self.snapshot = change(self.snapshot, host, rule, self.dice).snapshot

    def add(self, name: str, data: dict[str, Any] | None = None, **fields: Any) -> str:
        """Add a character whose id is its name. `fields` are such as `owner` or `npc`."""
        sheet = validated(self.ruleset.character_rules.sheet, data or {})

        def rule(play: AnyPlay) -> None:
            play.add_character(name, sheet, id=name, **fields)

        self.arrange(rule)
        return name

    def do(
        self,
        action: str,
        actor: str | None = None,
        /,
        *,
        by: str = "gm",
        dice: list[int] | None = None,
        override: bool = False,
        **params: Any,
    ) -> list[Event]:
        request = Request(action=action, actor=actor, params=params, faces=dice, override=override)
        return self.send(request, by)

    def send(self, request: Request, by: str) -> list[Event]:
        outcome = perform(self.snapshot, self.game.seats[by], request, self.dice)
        self.snapshot = outcome.snapshot
        self.log += outcome.events
        return outcome.events

    def answer(self, *, by: str = "gm", **params: Any) -> list[Event]:
        """Answer the oldest prompt that the seat can see."""
        return self.do("answer", by=by, prompt=self.view(by).prompts[0].id, **params)
