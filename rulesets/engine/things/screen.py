"""What the two shared parts of a sheet show: things to use, and the list of all that is held."""

from collections.abc import Callable
from typing import get_args

from rulesets.engine.looks import looked_number, percent
from rulesets.engine.reuse import per_character
from rulesets.engine.ruleset import Document, Look
from rulesets.engine.thing_rules import Edge, ThingRules, Using
from rulesets.engine.things.keeping import takers
from rulesets.engine.things.using import why_not_use
from rulesets.engine.things.wording import describe
from rulesets.engine.views import AnyCharacterView, AnyView


def looked_edge(view: AnyView, look: Look) -> Edge | None:
    offered = view.ruleset.things and view.ruleset.things.has_edge(view.options)
    return next((one for one in get_args(Edge) if offered and one == look.get("edge")), None)


def uses_part(view: AnyView, character: AnyCharacterView, look: Look) -> Document | None:
    """Buttons, and below them the abilities that have none, which a GM needs on a foe's turn."""
    if not character.things or not view.controls(character) or character.defeated:
        return None
    modifier, edge = looked_number(look, "modifier"), looked_edge(view, look)
    ready = [one for one in character.things if one.equipped or not one.can_be_equipped]
    buttons = [
        _button(view, Using(character, one, modifier, edge)) for one in ready if one.is_usable
    ]
    traits = [
        {"name": one.name, "text": _listed(character, view.ruleset.thing_rules)[id(one)]["text"]}
        for one in ready
        if character.npc and one.kind == "ability" and not one.is_usable
    ]
    if not (buttons or traits):
        return None
    chosen = {"modifier": modifier or None, "edge": edge}
    return {"id": character.id, "buttons": buttons, "traits": traits, **chosen}


@per_character
def _listed(character: AnyCharacterView, rules: ThingRules) -> dict[int, Document]:
    """By identity, since two conditions with long names can share an id."""
    return {
        id(one): {
            **one.model_dump(include={"id", "name", "kind", "quantity", "equipped", "used"}),
            "icon": one.symbol,
            "text": f"{describe(rules, one)} {one.description}".strip(),
            "left": one.left,
            "switchable": one.can_be_equipped,
        }
        for one in character.things
    }


def _button(view: AnyView, using: Using) -> Document:
    rules, thing, use = view.ruleset.thing_rules, using.thing, using.use
    stats = rules.button(view, using) if rules.button and thing.use else []
    listed = _listed(using.actor, rules)[id(thing)]
    only_counts = listed["text"] == f"{thing.uses} uses."  # which "3 left" says already
    asked = rules.odds_read(view, using) if rules.odds_read else None
    return {
        "id": thing.id,
        "name": thing.name,
        "icon": listed["icon"],
        "text": "" if only_counts else listed["text"],
        "left": thing.left,
        "times": use.times,
        "stats": [stat._asdict() for stat in stats],
        "why_not": view.in_the_way(why_not_use(view, using)),
        **kept_targets(_aimed, view, using, asked),
    }


def kept_targets(
    listing: Callable[[AnyView, Using], Document], view: AnyView, using: Using, asked: object
) -> Document:
    """Most actions change neither who can be aimed at nor `asked`, which is all that odds read."""
    if asked is None:
        return listing(view, using)
    kept, thing = _last_listings(using.actor), using.thing
    key = (listing, thing.id, thing.name, using.use.attack, view.seat.is_gm)
    inputs = (using.modifier, using.edge, view.lineup, asked)
    if (last := kept.get(key)) is None or last[0] != inputs:
        last = kept[key] = inputs, listing(view, using)
    return last[1]


@per_character
def _last_listings(actor: AnyCharacterView) -> dict[object, tuple[object, Document]]:
    return {}


def _aimed(view: AnyView, using: Using) -> Document:
    rules, thing, use = view.ruleset.thing_rules, using.thing, using.use
    direct, hostile = thing.use is None or use.targets == "self", use.is_hostile
    targets = [using.actor] if direct else _targets(view, using)
    if view.solo and hostile and not direct:
        direct, targets = True, []
    odds = [rules.odds(view, using, one) if rules.odds and thing.use else [] for one in targets]
    return {
        "direct": direct,
        "several": use.targets == "several" and not view.solo,
        "elsewhere": view.solo,
        "can_split": use.targets == "one" and use.times > 1 and len(targets) > 1,
        "odds_of": next((", ".join(one.label for one in each) for each in odds if each), ""),
        "targets": [
            {
                "id": target.id,
                "name": target.name,
                "unlikely": target.opposes(using.actor) != hostile,
                "down": target.health if target.down else "",
                "chance": " · ".join([percent(one.chance) for one in each]) if each else "",
            }
            for target, each in zip(targets, odds, strict=True)
        ],
    }


def _targets(view: AnyView, using: Using) -> list[AnyCharacterView]:
    """The side that it is meant for comes first."""
    actor, hostile = using.actor, using.use.is_hostile

    def is_target(one: AnyCharacterView) -> bool:
        if one.id == actor.id:
            return not using.use.attack
        if view.solo or one.absent or (one.defeated and (hostile or one.is_foe)):
            return False
        return not (hostile and view.fight) or one.id in view.fight.order

    return sorted(
        filter(is_target, view.characters.values()),
        key=lambda one: (one.opposes(actor) != hostile, one.down == hostile),
    )


def list_part(view: AnyView, character: AnyCharacterView, look: Look) -> Document | None:
    mine, opened = view.controls(character), look.get("thing")
    if not (mine or character.things):
        return None
    is_open = mine and any(one.id == opened for one in character.things)
    return {
        "id": character.id,
        "mine": mine,
        "writes_gear": not view.ruleset.thing_rules.own_gear,
        "gm": view.seat.is_gm,
        "opened": opened if is_open else None,
        "takers": [(one.id, one.name) for one in takers(view, character)] if is_open else [],
        "things": list(_listed(character, view.ruleset.thing_rules).values()),
    }
