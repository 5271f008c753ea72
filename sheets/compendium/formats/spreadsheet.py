"""From the rows of a spreadsheet to things, and back."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from rulesets.engine import Malformed
from rulesets.engine.things import Thing, ThingRules
from rulesets.engine.things.wording import describe_bonuses
from sheets.compendium.checks import check_sale, folded
from sheets.compendium.formats.flat import flattened, thing_from
from sheets.decks.formats.cells import Cell
from sheets.decks.formats.rows import HEADER_WITHIN

# By each path: its column's heading, and what else people call it.
COLUMNS = {
    "name": ("name", "title", "item", "thing", "spell"),
    "kind": ("kind", "type"),
    "description": ("description", "text", "effect"),
    "price": ("price", "cost"),
    "on_sale": ("on sale", "for sale"),
    "bonuses": ("bonuses", "bonus"),
    "use.attack": ("attack",),
    "use.damage": ("damage",),
    "use.healing": ("healing", "heals"),
    "use.save": ("save",),
    "use.difficulty": ("difficulty", "dc"),
    "use.on_save": ("damage on a save", "on save"),
    "use.targets": ("used on", "targets"),
    "uses": ("uses", "charges"),
    "recharge": ("uses come back", "recharge"),
    "slot": ("held or worn", "slot"),
    "rounds": ("rounds",),
    "use.condition.name": ("condition",),
    "use.condition.rounds": ("condition rounds",),
    "use.condition.bonuses": ("condition bonuses",),
    "use.condition.description": ("condition description",),
    "use.times": ("attacks at a time", "times"),
    "use.together": ("together",),
    "use.quick": ("quick",),
    "quantity": ("quantity", "how many"),
    "icon": ("icon",),
    "id": ("id",),
}
_TICKS = ("on_sale", "use.together", "use.quick")
_YES, _NO = {"yes", "y", "true", "1", "x", "✓"}, {"no", "n", "false", "0", ""}
_BONUS = re.compile(r"([+\-−–]? ?\d+) (\D.*)|(\D.*?):? ([+\-−–]?\d+)")
_ERRORS_SHOWN = 5


class Row(NamedTuple):
    thing: Thing
    on_sale: bool | None = None  # None if the file does not say
    id: str = ""  # of the entry that it was written from


def _key(heading: str) -> str:
    """As in "Price (sp)"."""
    return re.sub(r"\(.*\)|[\W_]", "", folded(heading[:100]))


def _columns_in(row: Sequence[str]) -> dict[str, int]:
    keys, found = [_key(cell) for cell in row], {}
    for path, names in COLUMNS.items():
        if key := next((key for key in map(_key, names) if key in keys), None):
            found[path] = keys.index(key)
    return found


def find_header(rows: Sequence[Sequence[str]]) -> int | None:
    """A title above the header may be "Item" too, so one with a second column comes first."""
    tops = [(at, _columns_in(row)) for at, row in enumerate(rows[:HEADER_WITHIN])]
    named = [(len(columns) == 1, at) for at, columns in tops if "name" in columns]
    return min(named)[1] if named else None


def read(rules: ThingRules, cells: Sequence[Sequence[str]], notes: list[str]) -> list[Row]:
    """Rows are numbered as a spreadsheet shows them."""
    start = find_header(cells) or 0
    header, rows, errors = cells[start], [], []
    columns = _columns_in(header)
    _check_header(header, columns, notes)
    for number, row in enumerate(cells[start + 1 :], start + 2):
        if row == header or not any(map(str.strip, row)) or row[0].startswith("```"):
            continue
        if _is_total(row):
            notes.append(_("Row %(row)d looks like a total and was left out.") % {"row": number})
            continue
        try:
            if any(map(str.strip, row[len(header) :])):
                raise Malformed(_("It has more cells than the header. Put quotes round its text."))
            rows.append(_row(rules, {p: row[at] for p, at in columns.items() if at < len(row)}))
        except Malformed as error:
            path = next((one for one in columns if f"{error.field}.".startswith(f"{one}.")), "")
            column = f", {header[columns[path]].strip()}" if path else ""
            where = {"row": number, "column": column, "fault": error}
            errors.append(_("Row %(row)d%(column)s: %(fault)s") % where)
            if len(errors) == _ERRORS_SHOWN:
                break
    if errors:
        raise Malformed(" ".join(errors))
    return rows


def _is_total(row: Sequence[str]) -> bool:
    label, *sums = (_key(cell) for cell in row if cell.strip())
    return label in ("total", "totals", "sum") and bool(sums) and all(map(str.isdigit, sums))


def _check_header(header: Sequence[str], columns: Mapping[str, int], notes: list[str]) -> None:
    used = {_key(header[at]) for at in columns.values()}
    others = [cell for at, cell in enumerate(header) if _key(cell) and at not in columns.values()]
    if twice := [cell for cell in others if _key(cell) in used]:
        raise Malformed(_("Two columns are called “%(name)s”. Rename one.") % {"name": twice[0]})
    if others:
        names = ", ".join(f"“{cell[:40]}”" for cell in others)
        notes.append(_("These columns were not used: %(names)s.") % {"names": names})


def _row(rules: ThingRules, texts: dict[str, str]) -> Row:
    for path, cell in texts.items():
        if isinstance(cell, Cell) and cell.uncalculated:
            raise Malformed(_("Its formula has no result. Save the file again."), field=path)
    if price := texts.get("price"):
        price = getattr(price, "number", "") or price
        texts["price"] = folded(price).removesuffix(rules.currency.lower() or "coins")
    kind = folded(texts.get("kind", "")).removesuffix(".")
    texts["kind"] = "ability" if kind in ("spell", "feat", "power") else kind
    for path in texts.keys() & _TICKS:
        if (tick := folded(texts[path])) not in _YES | _NO:
            raise Malformed(_("Write yes or no."), field=path)
        texts[path] = "yes" if tick in _YES else ""
    for path in ("bonuses", "use.condition.bonuses"):
        texts |= _bonuses(texts.pop(path, ""), path)
    on_sale, entry_id = texts.pop("on_sale", None), texts.pop("id", "").strip()
    thing = thing_from(rules, texts)
    if on_sale:
        check_sale(thing)
    return Row(thing, None if on_sale is None else bool(on_sale), entry_id)


def _bonuses(text: str, path: str) -> dict[str, str]:
    found = {}
    for part in filter(None, map(folded, re.split(r"[,;\n]", text))):
        if len(part) > 100 or not (match := _BONUS.fullmatch(part)):
            raise Malformed(
                _("Write each as an amount and a name, with commas between."), field=path
            )
        found[f"{path}.{match[2] or match[3]}"] = (match[1] or match[4]).replace(" ", "")
    return found


def cells_of(rules: ThingRules, rows: Iterable[Row]) -> list[list[str | int]]:
    cells: list[list[str | int]] = [[names[0] for names in COLUMNS.values()]]
    for thing, on_sale, entry_id in rows:
        inflicted = thing.use.condition.bonuses if thing.use and thing.use.condition else {}
        values: dict[str, str | int] = {
            **flattened(thing),
            **thing.model_dump(include={"kind", "price", "uses"}, exclude_none=True),
            "bonuses": describe_bonuses(rules, thing.bonuses),
            "use.condition.bonuses": describe_bonuses(rules, inflicted),
            "on_sale": "yes" if on_sale else "",
            "id": entry_id,
        }
        cells.append([values.get(path, "") for path in COLUMNS])
    return cells
