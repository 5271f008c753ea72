"""A compendium's own file, and spreadsheets. They are told apart by their content."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal

from django.utils.translation import gettext as _

from rulesets.engine import Malformed, Model, validated
from rulesets.engine.refusals import TooLarge, reading_a_file
from rulesets.engine.things import Thing, ThingRules, read_thing
from sheets.base import workers
from sheets.base.text_files import decode
from sheets.compendium.checks import MAX_ENTRIES, folded
from sheets.compendium.formats import spreadsheet
from sheets.compendium.formats.spreadsheet import Row
from sheets.decks.formats import delimited
from sheets.decks.formats.files import CONTENT_TYPES as OF_DECKS
from sheets.decks.formats.limits import MAX_FILE_BYTES
from sheets.decks.formats.rows import HEADER_WITHIN, NoHeader
from sheets.decks.services.decks import as_refusals

FORMAT = "gmtools-compendium"
CONTENT_TYPES = {"json": OF_DECKS["json"], "csv": OF_DECKS["csv"], "xlsx": OF_DECKS["xlsx"]}


class CompendiumFile(Model):
    format: Literal["gmtools-compendium"]
    version: Literal[1] = 1
    ruleset: str = ""  # for people: another game takes the file if its things make sense there
    things: list[Any]


def _is_json(content: bytes) -> bool:
    start = content[:1000].translate(None, b"\0\xef\xbb\xbf\xff\xfe")  # in any form of Unicode
    return bool(re.match(rb'\s*[\[{]\s*[{"\]}]', start))


def is_ours(content: bytes) -> bool:
    return _is_json(content) and FORMAT.encode() in content.replace(b"\0", b"")


def read(rules: ThingRules, content: bytes) -> tuple[list[Row], list[str]]:
    """The things, and notes on what was guessed or left out."""
    if len(content) > MAX_FILE_BYTES:
        reason = _("The file is larger than the limit of %(limit)d MB.")
        raise TooLarge(reason % {"limit": MAX_FILE_BYTES // 10**6})
    if not content.strip():
        raise Malformed(_("The file is empty."))
    notes: list[str] = []
    if _is_json(content):
        rows = _from_json(rules, content)
    else:
        with as_refusals():
            cells, notes = workers.run(_cells, content)  # a workbook can take seconds
        _check_count(sum(any(row) for row in cells) - HEADER_WITHIN)
        rows = spreadsheet.read(rules, cells, notes)
    _check_count(len(rows))
    if not rows:
        raise Malformed(_("The file has no things."))
    name, times = Counter(folded(row.thing.name) for row in rows).most_common(1)[0]
    if times > 1:
        reason = _("The file has “%(name)s” more than once. Give each a name of its own.")
        raise Malformed(reason % {"name": name})
    return rows, notes


def _check_count(count: int) -> None:
    if count > MAX_ENTRIES:
        reason = _("The file has more than the limit of %(limit)s things.")
        raise TooLarge(reason % {"limit": f"{MAX_ENTRIES:,}"})


def _cells(content: bytes) -> tuple[list[list[str]], list[str]]:
    notes: list[str] = []
    try:
        if content.startswith(b"PK\x03\x04"):
            from sheets.decks.formats import workbook  # openpyxl is slow to load

            return workbook.read_rows(content, notes, spreadsheet.find_header), notes
        text, guess = decode(content)
        cells = delimited.read_rows(text.rstrip("\x1a\0"), spreadsheet.find_header)
        return cells, [guess] if guess else []
    except NoHeader:
        reason = _("There is no “name” column. A spreadsheet needs a header row that has one.")
        raise Malformed(reason) from None


def _from_json(rules: ThingRules, content: bytes) -> list[Row]:
    try:
        document = json.loads(content)
    except json.JSONDecodeError as error:
        raise Malformed(
            _("The JSON is broken at line %(line)d.") % {"line": error.lineno}
        ) from None
    except (ValueError, RecursionError):
        raise Malformed(_("The JSON cannot be read. Save it as UTF-8.")) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Malformed(_("This is not a compendium file or a spreadsheet of things."))
    with reading_a_file():
        file = validated(CompendiumFile, document)
    _check_count(len(file.things))
    rows = []
    for number, one in enumerate(file.things, 1):
        try:
            rows.append(Row(read_thing(rules, one)))
        except Malformed as error:
            name = str(one.get("name", "") if isinstance(one, dict) else "")
            where = {"number": number, "name": name[:80].encode(errors="replace").decode()}
            reason = _("Thing %(number)d, “%(name)s”: %(fault)s")
            raise Malformed(reason % (where | {"fault": error})) from None
    return rows


def as_json(ruleset_id: str, things: Sequence[Thing]) -> bytes:
    """What is on sale is each table's own affair, so the file does not say."""
    documents = [thing.as_document() for thing in things]
    file = {"format": FORMAT, "version": 1, "ruleset": ruleset_id, "things": documents}
    return (json.dumps(file, ensure_ascii=False, indent=2) + "\n").encode()


def as_spreadsheet(cells: list[list[str | int]], extension: str) -> bytes:
    if extension == "csv":
        return delimited.write_rows(cells, ",")
    from sheets.decks.formats import workbook

    return workbook.write_rows(cells, "Things")
