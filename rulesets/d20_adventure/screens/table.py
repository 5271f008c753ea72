"""The waiting hits, the GM's controls, prompts and the rules reference."""

from rulesets.d20_adventure import hits, house, numbers
from rulesets.d20_adventure.checks import Task
from rulesets.d20_adventure.numbers import View
from rulesets.d20_adventure.screens.character import CATEGORIES
from rulesets.d20_adventure.screens.odds import odds, odds_against
from rulesets.d20_adventure.state import SeenHit
from rulesets.d20_adventure.weapons import EXAMPLES, SIDES, damage_die
from rulesets.engine import Document, Look, Parts, PromptView, looked_number


def board(view: View, look: Look) -> Parts:
    parts: Parts = {}
    if view.state.hits:
        newest_first, gm = [_hit(view, hit) for hit in reversed(view.state.hits)], view.seat.is_gm
        parts["hits"] = {"gm": gm, "fighting": view.fight is not None, "count": len(newest_first)}
        if gm:
            # A part each, so that an attack renders one row of buttons and not the round's.
            parts |= {f"hit:{hit['id']}": hit for hit in newest_first}
        else:
            parts["hits"]["hits"] = newest_first
    if view.seat.is_gm and view.party and not (view.solo or view.fight):
        own = view.state.suggestions
        parts["party"] = {
            "lists": [
                {"kind": kind, "title": title, "lines": own.get(kind) or house.OURS[kind]}
                | {"house": kind not in own}
                for kind, title in house.TITLES.items()
            ],
        }
    return parts


def _hit(view: View, hit: SeenHit) -> Document:
    attacker, target = view.characters.get(hit.attacker or ""), view.characters[hit.target]
    return {
        "id": hit.id,
        "source": attacker.name if attacker else hit.weapon,
        "unseen": target.hidden or (attacker is not None and attacker.hidden),
        "target": target.name,
        "armor": target.data.armor if target.data else "",
        "die": hit.die,
        "proof": hit.proof,
        "save": hit.save,
        "savable": hits.can_be_saved(view, hit),
    }


def prompt(view: View, asked: PromptView, look: Look) -> Document:
    if asked.kind not in ("save", "check"):
        return {"categories": CATEGORIES}
    roller, modifier = view.characters[asked.character or ""], looked_number(look, "modifier")
    if asked.kind == "check":
        number = Task(**asked.data).number_for(roller).plus("situation", modifier)
        return {"modifier": modifier, "odds": odds(number.total), "why": number.text}
    unopposed = numbers.number_to_reach(roller.numbers()[0], "fighting", modifier).total
    hit = next((one for one in view.state.hits if one.id == asked.data["hit"]), None)
    known = hit and odds_against(roller, view.characters.get(hit.attacker or ""), unopposed)
    return {"modifier": modifier, "odds": known, "number": unopposed}


def reference() -> Document:
    return {
        "chances": [odds(number) for number in range(7, 16)],
        "categories": [
            {"name": name, "die": sides, "proof": damage_die(name, True), "such": EXAMPLES[name]}
            for name, sides in SIDES.items()
        ],
        "house_lists": [(title, house.OURS[kind]) for kind, title in house.TITLES.items()],
    }
