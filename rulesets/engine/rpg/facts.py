"""What an action adds to a recap. It is recorded with the action, names and audience included."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Literal

from pydantic import Field

from rulesets.engine.events import EVERYONE, GM_ONLY, Audience, Event
from rulesets.engine.fields import Model
from rulesets.engine.game import AnyCharacter, AnyGame
from rulesets.engine.ruleset import Ruleset, Vitals

Kind = Literal[
    "fight-start", "fight-end", "foe", "friend", "bystander", "faced",
    "fell", "still-down", "got-up", "health", "loot", "level", "card", "card-back", "deed",
    "story", "hurt", "place",
]  # fmt: skip
HEALTH_EVENTS = ("down", "death", "recover")
_HURTS = ("damage", "status", "condition")
_GAINS: dict[str, Kind] = {"loot": "loot", "level": "level", "xp": "level", "issue-end": "level"}


class Fact(Model):
    kind: Kind
    audience: Audience = EVERYONE
    character: str = ""
    name: str = ""  # the character's, at the time
    text: str = ""  # a sentence, a card's name, or the word for the health of one who is down
    rounds: int = Field(0, ge=0)
    how: str = ""  # a fall in the rules' own words, where a word for health would mislead


def facts_of(
    ruleset: Ruleset, before: AnyGame, after: AnyGame, events: Sequence[Event]
) -> list[Fact]:
    if not ruleset.is_rpg:
        return []
    cast = {**before.characters, **after.characters}
    npcs = {key for key, one in cast.items() if one.npc}
    falls = list(_falls(ruleset, before, after))
    facts: list[Fact] = []
    if not ruleset.fights:
        _say_how_foes_were_beaten(falls, events, cast)
        facts += _injuries(events, cast)
    for event in events:
        if fact := told_by(event, npcs):
            # What the state shows is surer than the words, which may be of a passing moment.
            if fact.kind != "health" or all(one.character != fact.character for one in falls):
                fact.name = cast[fact.character].name if fact.character in cast else ""
                facts.append(fact)
        elif not ruleset.fights and event.rolls:
            facts += _faced(event, [cast[key] for key in event.characters if key in cast])
    begun = any(fact.kind == "fight-start" for fact in facts)
    known = set() if begun else {_standing(one) for one in _combatants(before)}
    new = (_fighter(one) for one in _combatants(after) if _standing(one) not in known)
    return [*facts, *new, *falls]


def told_by(event: Event, npcs: Collection[str]) -> Fact | None:
    """The fact in an event of one of the kinds that all games share."""

    def fact(kind: Kind, text: str = event.text, rounds: int = 0) -> Fact:
        first = next(iter(event.characters), "")
        return Fact(kind=kind, audience=event.audience, character=first, text=text, rounds=rounds)

    match event.kind, event.data:
        case "fight-start", _:
            return fact("fight-start", "")
        case "fight-end", {"rounds": int(rounds)} if rounds >= 0:
            return fact("fight-end", "", rounds)
        case "card", {"card": str(card)}:
            return fact("card", card)
        case "card-back", data if event.tone != "quiet":  # a quiet one was never laid down
            return fact("card-back", str(data.get("card", event.text)))
        case "story" | "tale", _:
            return fact("story")
        case "place", {"place": str(place)}:
            return fact("place", place)
        case "outcome", _:
            return fact("deed")
        case kind, _ if kind in HEALTH_EVENTS:
            return fact("health")
        case kind, _ if kind in _GAINS:
            gainers = event.characters[:1] if kind == "loot" else event.characters
            if not gainers or any(key not in npcs for key in gainers):
                return fact(_GAINS[kind])
    return None


def fighters(game: AnyGame) -> list[Fact]:
    """Who is in the fight, and on which side."""
    return [_fighter(one) for one in _combatants(game)]


def _combatants(game: AnyGame) -> list[AnyCharacter]:
    return [game.characters[key] for key in game.fight.order] if game.fight else []


def _standing(combatant: AnyCharacter) -> tuple[object, ...]:
    return combatant.id, combatant.name, combatant.hidden, combatant.npc, combatant.side


def _fighter(one: AnyCharacter) -> Fact:
    return _about(one, "foe" if one.is_foe else "friend" if one.with_party else "bystander")


def _about(character: AnyCharacter, kind: Kind, text: str = "") -> Fact:
    audience = GM_ONLY if character.hidden else EVERYONE
    return Fact(
        kind=kind, audience=audience, character=character.id, name=character.name, text=text
    )


def _faced(event: Event, about: Sequence[AnyCharacter]) -> list[Fact]:
    """In a game with no turn order, a fight is the party's rolls against foes."""
    if not about or not about[0].with_party:
        return []
    return [
        Fact(kind="faced", audience=event.audience, character=one.id, name=one.name)
        for one in about
        if one.is_foe
    ]


def _say_how_foes_were_beaten(
    falls: Sequence[Fact], events: Sequence[Event], cast: Mapping[str, AnyCharacter]
) -> None:
    """With no turn order a foe may be banished or talked round, by whoever has just acted."""
    named = (cast[key] for one in events for key in one.characters if key in cast)
    victor = next((one.name for one in named if one.with_party and not one.hidden), "")
    words = {one.characters[0]: one.text for one in events if one.kind == "down" and one.characters}
    for fall in falls:
        if fall.kind == "fell" and cast[fall.character].is_foe and fall.character in words:
            how = words[fall.character]
            fall.how = f"{how.rstrip('.')}, thanks to {victor}." if victor else how


def _injuries(events: Sequence[Event], cast: Mapping[str, AnyCharacter]) -> Iterator[Fact]:
    """Games with no turn order count no HP either, so each hurt is worth telling."""
    for event in events:
        victim = cast.get(next(iter(event.characters), ""))
        if event.kind in _HURTS and event.tone == "bad" and victim and victim.with_party:
            yield Fact(kind="hurt", audience=event.audience, character=victim.id, text=event.text)


def _falls(ruleset: Ruleset, before: AnyGame, after: AnyGame) -> Iterator[Fact]:
    """Read from the sheets, so that an edit counts as a blow does."""

    def vitals(character: AnyCharacter) -> Vitals:
        rules = ruleset.character_rules
        return rules.vitals(character, rules.derive(character))

    for key, character in after.characters.items():
        earlier = before.characters.get(key)
        if earlier is None or earlier is character or earlier == character:
            continue
        was, now = vitals(earlier), vitals(character)
        was_down, is_down = was.down or was.defeated, now.down or now.defeated
        if is_down and not was_down:
            yield _about(character, "fell", now.health)
        elif is_down and now.health != was.health:
            yield _about(character, "still-down", now.health)
        elif was_down and not is_down:
            yield _about(character, "got-up")
        elif not is_down and was.meter and now.meter and was.meter[0] <= 0 < now.meter[0]:
            # Some rules keep one with no HP on their feet, and only say so.
            yield _about(character, "health", f"{character.name} is healed.")
