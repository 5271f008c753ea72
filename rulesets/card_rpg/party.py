"""The GM's tools for the whole party. A card changes hands from the card itself."""

from rulesets.card_rpg import checks, dealing, harm, hirelings, stash
from rulesets.card_rpg.numbers import Seen
from rulesets.card_rpg.skills import SkillName, written
from rulesets.engine import PartyRules, RollCall, Stat

ASKED_ABOUT: list[SkillName] = ["observe", "stealth", "conviction", "violence"]


def overview(character: Seen) -> list[Stat]:
    sheet, derived = character.numbers()
    playable = [held.name for held in sheet.hand if held.face.use != "held"]
    return [
        Stat("Injuries", str(derived.injuries)),
        Stat("Cards", str(len(playable)), ", ".join(playable)),
        Stat("Spent", str(len(sheet.spent)), ", ".join(sheet.spent)),
        *(Stat(skill.title(), written(derived.dice.get(skill, []))) for skill in ASKED_ABOUT),
    ]


RULES = PartyRules(
    overview=overview,
    stash=stash.RULES,
    on_hire=hirelings.take_up_a_profession,
    note="These dice were made up by gmtools, not by the author.",
    for_each={"Injure": harm.damage, "Heal": harm.heal, "Deal a card": dealing.deal_card},
    call=RollCall(
        action=checks.call_check, question=checks.answer_call, decline="cancel", own_form=True
    ),
)
