"""What a phone shows when its hero is asked to roll, or to take damage."""

from rulesets.engine import Document, Look, PromptView, percent
from rulesets.super_clash_mini.numbers import View
from rulesets.super_clash_mini.owing import why_owing
from rulesets.super_clash_mini.picks import as_parameters, bonus_dice, picked_pool, stat_panel
from rulesets.super_clash_mini.pools import Kit, chance_of
from rulesets.super_clash_mini.sheet import STATS


def prompt(view: View, asked: PromptView, look: Look) -> Document:
    character = view.characters[asked.character or ""]
    sheet = character.numbers()[0]
    stats = {stat: stat_panel(sheet, stat) for stat in STATS}
    if asked.kind == "wound":
        return {"stats": list(stats.values())}
    if owing := why_owing(view.prompts, character.id, character.name):
        return {"owing": str(owing)}
    prefix, needed = f"{asked.id}-", asked.data["successes"] + 1  # a tie goes to the other side
    if asked.kind == "check":  # the GM has named the task, and most powers will not fit it
        look = {f"{prefix}power": "none", **look}
    kit = Kit(character.held, "defense" if asked.data.get("harmful") else "")
    picked = picked_pool(sheet, kit, look, prefix)
    for stat, panel in stats.items():
        pool = picked._replace(stat=stat, points=sheet.now(stat))
        panel["sides"] = pool.sides
        panel["chance"] = percent(chance_of(pool.sides, needed))
        panel["pool"] = as_parameters(pool)
    return {"stats": list(stats.values()), "needed": needed, **bonus_dice(sheet, picked, prefix)}
