"""A thing in words, on a card and on a printed sheet."""

from collections.abc import Mapping, Sequence

from rulesets.engine import cards, layout
from rulesets.engine.sums import signed
from rulesets.engine.thing import Inflicted, Thing, Use
from rulesets.engine.thing_rules import Measured, ThingRules

MOST_BOXES = 10
_BACK = {"scene": "each scene", "rest": "after a rest", "night": "each game night"}
_WHOM = {"one": "one target", "several": "several targets", "self": "oneself"}


def counted(name: str, quantity: int) -> str:
    return name if quantity == 1 else f"{name} × {quantity}"


def describe(rules: ThingRules, thing: Thing, *, uses: bool = True) -> str:
    """What it does, without its name or description. Plain gear gives ""."""
    parts = [
        describe_bonuses(rules, thing.bonuses),
        describe_use(rules, thing.use) if thing.use else "",
        rules.slots.get(thing.slot, thing.slot),
        f"Lasts {_rounds(thing.rounds)}" if thing.rounds and thing.kind == "condition" else "",
        describe_uses(thing) if uses else "",
    ]
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts if part)


def describe_bonuses(rules: ThingRules, bonuses: Mapping[str, int]) -> str:
    return ", ".join(f"{signed(n)} {rules.numbers.get(key, key)}" for key, n in bonuses.items())


def describe_use(rules: ThingRules, use: Use) -> str:
    attack = rules.attacks.get(use.attack, use.attack)
    effects = [
        use.damage and f"{_amount(rules.damage, use.damage)} damage",
        use.healing and f"heals {_amount(rules.healing, use.healing)}",
        _inflicted(rules, use.condition) if use.condition else "",
    ]
    opening = f"{attack} on {_WHOM[use.targets]}" if attack else f"On {_WHOM[use.targets]}"
    if use.times > 1:
        opening = f"{use.times} × {opening}"
    said = ", ".join(filter(None, effects))
    text = f"{opening}: {said}" if said else opening
    if use.save:
        result = "for half" if use.damage and use.on_save == "half" else "to avoid it"
        text += f"; {describe_save(rules, use)} {result}"
    return text


def describe_save(rules: ThingRules, use: Use) -> str:
    number = difficulty(rules, use)
    against = "" if number is None else f" against {number}"
    return f"{rules.saves.get(use.save, use.save)} save{against}"


def difficulty(rules: ThingRules, use: Use) -> int | None:
    return rules.difficulty if use.difficulty is None else use.difficulty


def describe_uses(thing: Thing) -> str:
    if thing.uses is None:
        return ""
    uses = f"{thing.uses} use{'s' if thing.uses > 1 else ''}"
    return f"{uses}, back {_BACK[thing.recharge]}" if thing.recharge in _BACK else uses


def _amount(measured: Measured, given: str) -> str:
    return measured.get(given, given) if isinstance(measured, Mapping) else given


def _rounds(rounds: int) -> str:
    return f"{rounds} round{'s' if rounds > 1 else ''}"


def _inflicted(rules: ThingRules, condition: Inflicted) -> str:
    bonuses = describe_bonuses(rules, condition.bonuses)
    lasts = f" for {_rounds(condition.rounds)}" if condition.rounds else ""
    return f"{condition.name}{f' ({bonuses})' if bonuses else ''}{lasts}"


def _tally(thing: Thing, used: int) -> str:
    total = (thing.uses or 0) * thing.quantity
    if total > MOST_BOXES:
        return f"Used: {used} of {total}" if used else ""
    return " ".join(["[x]"] * used + ["[ ]"] * (total - used)) if total > 1 or used else ""


def as_card(rules: ThingRules, thing: Thing, group: str = "", pencil: bool = False) -> cards.Card:
    """As on its holder's sheet, the uses that are gone are marked, except for pencil play."""
    tally = _tally(thing, 0 if pencil else thing.used)
    paragraphs = [describe(rules, thing, uses=False), thing.description, tally]
    price = "" if thing.price is None else f"{thing.price:,} {rules.currency}".strip()
    return cards.Card(
        title=counted(thing.name, thing.quantity),
        text="\n".join(filter(None, paragraphs)),
        group=group,
        kind=thing.kind.title(),
        icon=thing.symbol,
        after=describe_uses(thing),
        footnote=price,
    )


def printed(rules: ThingRules, things: Sequence[Thing]) -> list[layout.Block]:
    """A panel for a printed sheet, or nothing if there is nothing to list."""
    if not things:
        return []
    columns = [
        layout.Column("Name", 3, bold=True),
        layout.Column("What it does", 9),
        layout.Column("Used", 2.6, "center"),
    ]
    rows = [_row(rules, thing) for thing in things]
    if any(thing.can_be_equipped for thing in things):
        columns.insert(0, layout.Column("In use", 1, "center"))
        for thing, row in zip(things, rows, strict=True):
            in_use = layout.Ticks(1, thing.equipped, changes=False)
            row.insert(0, in_use if thing.can_be_equipped else "")
    return [layout.Panel("Things", [layout.Listing(columns, rows, min_rows=1)], "sparkles")]


def _row(rules: ThingRules, thing: Thing) -> list[layout.Value | layout.Ticks]:
    away = "Put away." if thing.can_be_equipped and not thing.equipped else ""
    text = " ".join(filter(None, [describe(rules, thing), thing.description, away]))
    total = (thing.uses or 0) * thing.quantity
    used: layout.Value | layout.Ticks = ""
    if total:
        few = total <= MOST_BOXES // 2
        used = layout.Ticks(total, thing.used) if few else layout.Changing(thing.used)
    return [counted(thing.name, thing.quantity), text, used]
