"""The GM's tools for all the doers. A belonging changes hands from the sheet."""

from rulesets.deeds_and_doers import deeds, doers, stash
from rulesets.deeds_and_doers.sheet import Seen
from rulesets.engine import PartyRules, RollCall, Stat


def overview(character: Seen) -> list[Stat]:
    items = [one.name for one in character.things if one.kind == "item"]
    return [Stat("Belongings", ", ".join([*character.numbers()[0].belongings, *items]))]


RULES = PartyRules(
    overview=overview,
    stash=stash.RULES,
    for_each={"Give a belonging": doers.add_belonging, "Add a condition": deeds.add_condition},
    call=RollCall(
        action=deeds.call_deed,
        question=deeds.roll_deed,
        result="deed",
        decline="withdraw",
        own_form=True,
    ),
)
