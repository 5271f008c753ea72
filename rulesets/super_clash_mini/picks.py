"""The pool that a viewer is putting together on screen."""

from rulesets.engine import Document, Look, looked_number
from rulesets.super_clash_mini.pools import LARGEST_MODIFIER, Kit, Pool, best_stat, pool_of
from rulesets.super_clash_mini.sheet import ICONS, STATS, Sheet, StatName

MOST_DICE_DRAWN = 8  # a larger stat shows only its number


def picked_pool(sheet: Sheet, kit: Kit, look: Look, prefix: str = "") -> Pool:
    """The largest, until the viewer picks another. A power is picked by its place on the sheet."""
    stat = next((one for one in STATS if one == look.get(f"{prefix}stat")), best_stat(sheet, kit))
    place = look.get(f"{prefix}power", "0")
    power = next((name for at, name in enumerate(sheet.powers) if str(at) == place), "")
    modifier = looked_number(look, "modifier", 0, LARGEST_MODIFIER)
    pool = pool_of(sheet, stat, power, f"{prefix}advantage" in look, kit)
    return pool._replace(modifier=modifier)


def as_parameters(pool: Pool) -> Document:
    names = ("stat", "power", "advantage", "modifier")
    return {name: value for name in names if (value := getattr(pool, name))}


def bonus_dice(sheet: Sheet, pool: Pool, prefix: str = "") -> Document:
    """The context of _bonus.html."""
    return {
        "prefix": prefix,
        "powers": sheet.powers,
        "power": pool.power,
        "advantage": pool.advantage,
        "given": sheet.advantage,
        "modifier": pool.modifier,
    }


def stat_panel(sheet: Sheet, stat: StatName) -> Document:
    now, full = sheet.now(stat), sheet.full(stat)
    return {
        "id": stat,
        "name": stat.title(),
        "icon": ICONS[stat],
        "now": now,
        "full": full,
        "dice": [at < now for at in range(full)] if full <= MOST_DICE_DRAWN else [],
    }
