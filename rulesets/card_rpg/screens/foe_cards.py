"""A foe's named attacks and special abilities, which are cards that the GM plays."""

from rulesets.card_rpg.cards import Design
from rulesets.card_rpg.numbers import Seen, View, bonus, handful_for
from rulesets.card_rpg.skills import chance
from rulesets.card_rpg.terms import in_words
from rulesets.card_rpg.threats import avoiding, cannot_unleash
from rulesets.engine import Document, percent


def _chance_to_work(view: View, design: Design, hero: Seen) -> str:
    task, sheet = avoiding(design, view.options), hero.numbers()[0]
    if task is None or task.target is None:
        return ""
    dice = [] if hero.down else handful_for(sheet, view.state, hero.id, task).dice
    plus = bonus(sheet, task).total
    return percent(1 - chance(dice, task.target, plus, view.options.fumbles) if dice else 1)


def _targets(view: View, design: Design | None) -> list[tuple[str, str, str]]:
    if design is None or design.reach == "self" or design.is_kind:
        return []
    heroes = view.company if design.harms or design.leaves or design.rolls else []
    return [(one.id, one.name, _chance_to_work(view, design, one)) for one in heroes]


def foe_cards(view: View, foe: Seen) -> Document:
    sheet, gm = foe.numbers()[0], view.seat.is_gm
    cards = []
    for name, held in {one.name: one for one in sheet.cards}.items():
        face, in_hand = held.face, [one for one in sheet.hand if one.name == name]
        plays = gm and bool(held.custom and in_hand) and face.use != "held"
        does = in_words(face) if held.custom else ""
        cards.append(
            {
                "name": name,
                "icon": face.icon,
                "text": f"{face.text} {does}".strip(),
                "own_words": face.text,
                "does": does,
                "left": sum(one.left for one in in_hand) if face.use in ("spent", "once") else None,
                "trait": face.use == "held",
                "plays": plays,
                "several": face.reach == "several",
                "targets": _targets(view, held.custom) if plays else [],
            }
        )
    stopped = gm and any(card["plays"] for card in cards) and cannot_unleash(view, foe)
    return {"gm": gm, "cards": cards, "why_not": str(stopped or "")}
