"""Things that do something: items, abilities and conditions. See docs/things-reference.md."""

from rulesets.engine.rpg.conditions import inflict
from rulesets.engine.thing import MAX_USES, Inflicted, Period, Thing, Things, Use, bonuses
from rulesets.engine.thing_checks import checked, read_thing
from rulesets.engine.thing_rules import Edge, Odds, Pack, ThingRules, Using
from rulesets.engine.things import keeping
from rulesets.engine.things.holding import add_to, give, held, named, recharge, take_from, tell
from rulesets.engine.things.keeping import Quantity, Which, gain, part_with
from rulesets.engine.things.screen import looked_edge
from rulesets.engine.things.steps import (
    Steps,
    Verdict,
    add_critical,
    after_save,
    announce,
    leave_condition,
)
from rulesets.engine.things.using import NO_EDGE, UseThing, use_thing
from rulesets.engine.things.wording import as_card, counted, describe, difficulty, printed

ACTIONS = [
    use_thing,
    keeping.give_thing,
    keeping.add_gear,
    keeping.edit_thing,
    keeping.equip_thing,
    keeping.hand_thing,
    keeping.drop_thing,
    keeping.recharge_things,
]

__all__ = [
    "ACTIONS",
    "MAX_USES",
    "NO_EDGE",
    "Edge",
    "Inflicted",
    "Odds",
    "Pack",
    "Period",
    "Quantity",
    "Steps",
    "Thing",
    "ThingRules",
    "Things",
    "Use",
    "UseThing",
    "Using",
    "Verdict",
    "Which",
    "add_critical",
    "add_to",
    "after_save",
    "announce",
    "as_card",
    "bonuses",
    "checked",
    "counted",
    "describe",
    "difficulty",
    "gain",
    "give",
    "held",
    "inflict",
    "leave_condition",
    "looked_edge",
    "named",
    "part_with",
    "printed",
    "read_thing",
    "recharge",
    "take_from",
    "tell",
    "use_thing",
]
