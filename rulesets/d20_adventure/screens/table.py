"""The waiting hits, the GM's controls, prompts and the rules reference."""

from rulesets.d20_adventure import hits, house, numbers
from rulesets.d20_adventure.checks import Task
from rulesets.d20_adventure.numbers import View
from rulesets.d20_adventure.screens.character import CATEGORIES
from rulesets.d20_adventure.screens.odds import edge_picker, number_against, odds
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
            "xp": view.options.levels_by_xp,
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
        "extras": hit.extras,
        "proof": hit.proof,
        "save": hit.save,
        "savable": hits.can_be_saved(view, hit),
    }


def prompt(view: View, asked: PromptView, look: Look) -> Document:
    if asked.kind not in ("save", "check"):
        return {"categories": CATEGORIES}
    roller, modifier = view.characters[asked.character or ""], looked_number(look, "modifier")
    picker = edge_picker(view, look)
    picked, edge = {"modifier": modifier, **picker}, picker.get("edge")
    if asked.kind == "check":
        number = Task(**asked.data).number_for(roller).plus("situation", modifier)
        return {**picked, "odds": odds(number.total, edge), "why": number.text}
    unopposed = numbers.number_for(roller, "fighting", modifier, purpose="saves").total
    hit = next((one for one in view.state.hits if one.id == asked.data["hit"]), None)
    attacker = view.characters.get(hit.attacker or "") if hit else None
    known = number_against(roller, attacker, unopposed) if hit else None
    return {**picked, "odds": None if known is None else odds(known, edge), "number": unopposed}


def reference() -> Document:
    return {
        "chances": [odds(number) for number in range(7, 16)],
        "categories": [
            {"name": name, "die": sides, "proof": damage_die(name, True), "such": EXAMPLES[name]}
            for name, sides in SIDES.items()
        ],
        "house_lists": [(title, house.OURS[kind]) for kind, title in house.TITLES.items()],
    }
