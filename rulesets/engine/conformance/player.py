"""A player who knows no game: it reads its view and the declarations of the actions on offer."""

from collections.abc import Container, Iterator

from rulesets.engine.conformance.values import Values
from rulesets.engine.dice import Dice
from rulesets.engine.events import Event
from rulesets.engine.game import Request
from rulesets.engine.offers import Offer, offers, prompt_parameters, schema
from rulesets.engine.refusals import Refusal
from rulesets.engine.ruleset import Document
from rulesets.engine.suspending import DICE_PROMPT
from rulesets.engine.testing import MemoryTable
from rulesets.engine.views import AnyView, PromptView

TRIES = 12
CROWD = 8  # characters
USUAL_WEIGHT = 4
# Left to even odds, housekeeping would crowd out play, and few fights would see a second round.
WEIGHTS = {
    "answer": 80,
    "next-turn": 24,
    "attack": 20,
    "start-fight": 16,
    **dict.fromkeys(["archive", "rename", "sit-out", "assign", "end-fight", "leave-fight"], 1),
}
ARRIVALS = {"add-foes", "random-character"}


class RandomPlayer:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice

    def choose(self, view: AnyView, tried: Container[str] | None = None) -> Offer | None:
        """One of the offers, or None if there is none. Actions not `tried` are favoured."""
        by_name: dict[str, list[Offer]] = {}
        for offer in offers(view):
            if offer.action.name not in ARRIVALS or len(view.characters) < CROWD:
                by_name.setdefault(offer.action.name, []).append(offer)
        lots = [name for name in by_name for _ in range(WEIGHTS.get(name, USUAL_WEIGHT))]
        if tried is not None and self._dice.below(2):
            lots = [name for name in by_name if name not in tried] or lots
        return self._dice.choice(by_name[self._dice.choice(lots)]) if lots else None

    def request(self, view: AnyView, offer: Offer) -> Request:
        """The offer with made-up parameters, which the rules may still refuse."""
        name = offer.action.name
        if name == "answer":
            params = self._answer(view, self._dice.choice(view.prompts))
        elif name == "edit" and view.ruleset.characters:
            params = self._values(view, schema(view.ruleset.characters.sheet, {})).one_field()
        else:
            params = self._parameters(view, offer)
        if name == "for-each":
            repeated = view.ruleset.action_named[params["action"]]
            first = view.characters[params["who"][0]]
            params["params"] = self._parameters(view, Offer(repeated, first))
        return Request(action=name, actor=offer.actor.id if offer.actor else None, params=params)

    def every_request(self, view: AnyView, offer: Offer) -> list[Request] | None:
        """Each way to take the offer, in random order, or None if there are too many."""
        values = self._values(view, schema(offer.action.params, {}))
        if (combinations := values.every_combination(offer.choices(view))) is None:
            return None
        actor = offer.actor.id if offer.actor else None
        return [
            Request(action=offer.action.name, actor=actor, params=params)
            for params in self._dice.shuffled(combinations)
        ]

    def requests(self, view: AnyView, offer: Offer) -> Iterator[Request]:
        listed = self.every_request(view, offer)
        yield from listed or (self.request(view, offer) for _ in range(TRIES))

    def play(self, table: MemoryTable, seat: str | None = None) -> list[Event] | None:
        """Make one legal move for the seat, or for any seat. None means that none was found."""
        for key in [seat] if seat else self._dice.shuffled(list(table.game.seats)):
            view = table.view(key)
            for _ in range(TRIES):
                if (offer := self.choose(view)) is None:
                    break
                for request in self.requests(view, offer):
                    try:
                        return table.send(request, key)
                    except Refusal:
                        continue
        return None

    def _parameters(self, view: AnyView, offer: Offer) -> Document:
        return self._values(view, schema(offer.action.params, {})).parameters(offer.choices(view))

    def _answer(self, view: AnyView, prompt: PromptView) -> Document:
        if prompt.kind == DICE_PROMPT:
            faces = [die.face for die in self._dice.draw(prompt.data["sides"])]
            ways: list[Document] = [*[{"faces": faces}] * 6, {}, {"cancel": True}]
            return {"prompt": prompt.id, **self._dice.choice(ways)}
        model, choices = prompt_parameters(view, prompt)
        return {**self._values(view, schema(model, {})).parameters(choices), "prompt": prompt.id}

    def _values(self, view: AnyView, described: Document) -> Values:
        return Values(self._dice, described, list(view.characters or view.seats))
