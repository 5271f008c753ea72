"""Facts for a log that was written before they were recorded, as far as its events tell them."""

from collections.abc import Mapping, Sequence

from rulesets.engine.events import Audience, Event
from rulesets.engine.rpg.facts import HEALTH_EVENTS, Fact, told_by
from rulesets.engine.ruleset import Document

_FIGHTING = ("initiative", "turn", "attack", "damage", *HEALTH_EVENTS)


class OldLog:
    """Give it one table's entries, oldest first. Such a log knows no sides: an NPC is a foe."""

    def __init__(self, characters: Mapping[str, Document]) -> None:
        self._characters = characters
        self._npcs = {key for key, one in characters.items() if one.get("npc")}
        self._met: set[tuple[str, Audience]] | None = None  # None outside a fight

    def facts_of(self, events: Sequence[Event], *, undone: bool) -> list[Fact]:
        met = None if self._met is None else set(self._met)
        facts = []
        for event in events:
            if event.kind == "fight-start" or (event.kind == "night" and met is not None):
                met = set()
            elif event.kind == "fight-end":
                met = None
            elif event.kind in _FIGHTING and met is not None:
                for key in event.characters:
                    if (key, event.audience) not in met and (fighter := self._fighter(key, event)):
                        met.add((key, event.audience))
                        facts.append(fighter)
            if fact := told_by(event, self._npcs):
                fact.name = self._name(fact.character, event)
                facts.append(fact)
        if not undone:
            self._met = met
        return facts

    def _fighter(self, key: str, event: Event) -> Fact | None:
        if not (name := self._name(key, event)):
            return None
        npc = key in self._npcs
        return Fact(
            kind="foe" if npc else "friend", audience=event.audience, character=key, name=name
        )

    def _name(self, key: str, event: Event) -> str:
        """Only a name that the event itself gives, since a later one may be a secret."""
        if event.kind == "turn" and event.text.endswith("’s turn."):
            return event.text.removesuffix("’s turn.")
        if event.kind == "card":
            return event.text.partition(" plays ")[0]
        name = str(self._characters.get(key, {}).get("name", ""))
        return name if name in event.text else ""
