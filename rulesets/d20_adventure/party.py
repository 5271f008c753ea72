"""The GM's tools for the whole party."""

from rulesets.d20_adventure import checks, gear, growth, health, stash
from rulesets.d20_adventure.numbers import Seen
from rulesets.engine import PartyRules, RollCall, Stat
from rulesets.engine.rpg.conditions import add_condition


def overview(character: Seen) -> list[Stat]:
    sheet = character.numbers()[0]
    return [
        *character.stats,
        Stat("Armor", sheet.armor),
        Stat("Consequences", "; ".join(sheet.consequences)),
    ]


RULES = PartyRules(
    overview=overview,
    stash=stash.RULES,
    for_each={
        "Damage": health.damage,
        "Heal": health.heal,
        "Rest": health.rest,
        "Level up": growth.level_up,
        "Give gear": gear.add_gear,
        "Add a condition": add_condition,
    },
    call=RollCall(action=checks.call_check, question=checks.called_check),
    gifts=[gear.give_gear],
)
