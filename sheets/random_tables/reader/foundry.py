"""Turns a RollTable that Foundry VTT exported into the text of a random table."""

import html
import json
import re
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from rulesets.engine.notation.prose import find_dice
from sheets.random_tables.reader.dice import TableDice, even, named, usual_for
from sheets.random_tables.reader.lines import TOO_MANY
from sheets.random_tables.reader.problems import TooLong, Unreadable, gettext_noop
from sheets.random_tables.reader.rows import MAX_ROW_LENGTH, MAX_ROWS

_MOST_MARKUP = 20 * MAX_ROW_LENGTH
_MOST_DRAWN_TOGETHER = 20
_INLINE_ROLL = re.compile(
    r"\[\[(?:/(\w+) ?)?((?:[^\[\]]|\[\w+\]){0,200})\]\](?:\{([^{}]{0,200})\})?"
)
_LINK = re.compile(r"[@&]\w{1,30}\[([^\[\]]{0,300})\](?:\{([^{}]{0,200})\})?")
_BLOCK_TAG = re.compile(r"</?(?:p|br|div|li|ul|ol|h\d|tr|td|th)\b[^<>]{0,300}>", re.I)
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,500}>")


class Remark(NamedTuple):
    sentence: str
    values: dict[str, object]


class RollTable(NamedTuple):
    name: str
    description: str
    text: str  # a Markdown table, which `read_rows` reads
    remarks: list[Remark]


class _Result(NamedTuple):
    low: int
    high: int
    words: str


def is_roll_table(data: Any) -> bool:
    return isinstance(data, dict) and isinstance(data.get("results"), list)


def pasted_roll_table(text: str) -> RollTable | None:
    """None for any other text."""
    if not (text := text.lstrip("\ufeff \r\n\t")).startswith("{") or '"results"' not in text:
        return None
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        raise Unreadable(gettext_noop("This Foundry table is cut short or damaged.")) from None
    return read_roll_table(data) if is_roll_table(data) else None


def read_roll_table(data: dict[str, Any]) -> RollTable:
    if len(data["results"]) > MAX_ROWS:
        raise TooLong(TOO_MANY, limit=f"{MAX_ROWS:,}")
    remarks: list[Remark] = []
    results = [_result(one, place, remarks) for place, one in enumerate(data["results"], 1)]
    if len(results) < 2:
        raise Unreadable(gettext_noop("This Foundry table has fewer than two results."))
    dice = _dice(_words(data.get("formula")), results, remarks)
    heading = (
        dice.name
        if dice.name == dice.expression or ("*" in dice.expression and dice.name[0] == "d")
        else "Roll"
    )
    lines = [f"| {heading} | Result |", "|---|---|"]
    for low, high, words in _rows(results, dice, remarks):
        span = str(low) if low == high else f"{low}–{high}"
        lines.append(f"| {span} | {words.replace('|', '/')} |")
        if len(words) > MAX_ROW_LENGTH:
            sentence = gettext_noop(
                "The result for %(span)s in this Foundry table is longer than %(limit)s characters."
            )
            raise TooLong(sentence, span=span, limit=f"{MAX_ROW_LENGTH:,}")
    return RollTable(
        _words(data.get("name")), _words(data.get("description")), "\n".join(lines), remarks
    )


def _result(result: Any, place: int, remarks: list[Remark]) -> _Result:
    match result:
        case {"range": [int(low), int(high)]} if 0 <= low <= high < 10_000:
            pass
        case _:
            sentence = gettext_noop("Result %(place)s of this Foundry table has no usable range.")
            raise Unreadable(sentence, place=place)
    parts = dict.fromkeys(_words(result.get(field)) for field in ("text", "name", "description"))
    words = ": ".join(filter(None, parts)) or gettext_noop("Nothing")
    pointer = [result.get(one) for one in ("collection", "documentCollection", "documentUuid")]
    if any(isinstance(one, str) and re.search("RollTable|tables", one) for one in pointer):
        sentence = gettext_noop(
            "A result points at the table “%(name)s”, which is not in this file."
        )
        remarks.append(Remark(sentence, {"name": words[:80]}))
        words = gettext_noop("Roll on %(name)s") % {"name": words}
    return _Result(int(low), int(high), words)


def _dice(formula: str, results: list[_Result], remarks: list[Remark]) -> TableDice:
    """Many tables name a die one too large, so where the two differ the ranges are right."""
    low, high = min(one.low for one in results), max(one.high for one in results)
    found = next(find_dice(formula), None)
    with suppress(Unreadable):
        if found and found.words == formula and (dice := named(found.expression, 1)):
            reached = all(
                any(one.low <= total <= one.high for total in dice.chances) for one in results
            )
            uneven = len(set(dice.chances.values())) > 1
            if reached and (
                (dice.low, dice.high) == (low, high)
                or (uneven and low <= dice.low and dice.high <= high)
            ):
                return dice
    dice = (None if found else usual_for(low, high)) or even(high - low + 1, low)
    if formula:
        sentence = gettext_noop(
            "The file says to roll %(formula)s, but its results run from %(low)s to %(high)s, so"
            " %(dice)s is rolled."
        )
        values = {"formula": formula[:40], "low": low, "high": high, "dice": dice.name}
        remarks.append(Remark(sentence, values))
    return dice


def _rows(results: list[_Result], dice: TableDice, remarks: list[Remark]) -> list[_Result]:
    """Foundry draws all the results whose ranges hold a total, and rolls again if none does."""
    edges = sorted({one.low for one in results} | {one.high + 1 for one in results})
    rows = []
    for low, stop in pairwise(edges):
        if not (totals := [total for total in range(low, stop) if total in dice.chances]):
            continue
        drawn = [one.words for one in results if one.low <= low <= one.high]
        if len(drawn) > _MOST_DRAWN_TOGETHER:
            sentence = gettext_noop(
                "%(count)s results of this Foundry table share the total %(total)s."
            )
            raise Unreadable(sentence, count=len(drawn), total=low)
        if not drawn:
            sentence = gettext_noop("No result has %(total)s, so that row says to roll again.")
            remarks.append(Remark(sentence, {"total": totals[0]}))
        rows.append(_Result(totals[0], totals[-1], "; ".join(drawn) or gettext_noop("Roll again")))
    return rows


def _words(markup: Any) -> str:
    if not isinstance(markup, str):
        return ""
    if len(markup) > _MOST_MARKUP:
        raise TooLong(gettext_noop("A text in this Foundry table is too long to be a table’s row."))
    words = html.unescape(_TAG.sub("", _BLOCK_TAG.sub(" ", markup)))
    words = _LINK.sub(
        lambda link: link[2] or _last_word_of(link[1]), _INLINE_ROLL.sub(_roll, words)
    )
    return " ".join(words.encode(errors="ignore").decode().split())


def _last_word_of(address: str) -> str:
    return address.rpartition(".")[2].rpartition("=")[2]


def _roll(found: re.Match[str]) -> str:
    """ "[[/save dex dc=15]]" is followed by the words "saving throw", so it gives "DC 15 Dex"."""
    command, formula, label = found[1], found[2].partition("#")[0].strip(), found[3]
    bare = re.sub(
        r"\b(?:format|average|long|extended)(?:=\w+)?|\b\w+=|\[\w+\]", "", formula
    ).strip()
    if label:
        return (
            label
            if next(find_dice(label), None) or not next(find_dice(bare), None)
            else f"{label} ({bare})"
        )
    if command in ("save", "check", "skill", "tool") and (dc := re.search(r"\b\d+\b", bare)):
        return f"DC {dc[0]} {bare.replace(dc[0], '').strip().title()}"
    return bare
