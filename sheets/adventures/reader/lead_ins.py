"""Finds places that have no Markdown heading: a bold lead-in, or a plain numbered line."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sheets.adventures.reader.headings import CHAPTER
from sheets.adventures.reader.keys import KEY, PLACE_WORD, Key, key_of
from sheets.adventures.reader.plain import words_in
from sheets.adventures.reader.table_finding import faces_named, is_table_title
from sheets.adventures.reader.wraps import SENTENCE_END, runs_on

_BOLD = re.compile(
    rf"(?:[-*+] )?(?P<key>{KEY}[.):]? )?(\*\*|__)(?P<words>[^*_]{{1,90}})\2[.:]?(?: [-–—])?"
)
_MAY_BE_KEYED = re.compile(rf"(?:{PLACE_WORD} |[(\[#])?(?:[A-Z]{{1,2}}-?)?\d")
_NAME_END = re.compile(r"(?<!\bSt)[.:!](?: |$)| [-–—] |—")
_CAPITALS = re.compile(r"(?:[A-Z][A-Z’'-]+ ){1,6}(?=[A-Z][a-z ]|\d|\()")
_SMALL_WORDS = {"of", "the", "and", "a", "an", "in", "to", "on", "with", "at", "for", "&", "or"}
_NO_NAME = re.compile(r"\.{3}|\. \. |\bd\d|\dd\d|\d$|^(?:HP|AC|HD|XP|[cseg]p)\b|[,;]$", re.I)
_KEY_TITLE = re.compile(r"\b(?:key|rooms|locations|areas|places|dungeon|level)\b", re.I)
_LONGEST_NAME = 7  # words
_LONGEST_SKIP = 12


class LeadIn(NamedTuple):
    line: int
    key: Key
    rest: str  # of the line
    form: str

    @property
    def heading(self) -> str:
        return f"{self.key.label}. {self.key.name}".strip()


def is_title(words: str) -> bool:
    """In capitals, or with one on each word that matters."""
    parts = words.split()
    if not 0 < len(parts) <= _LONGEST_NAME or len(words) > 60 or not words[0].isupper():
        return False
    return all(
        not part[0].islower() or part in _SMALL_WORDS or part[1:2].isdigit() for part in parts
    )


def lead_ins(lines: Sequence[str], in_markdown: bool) -> list[LeadIn]:
    found = list(_candidates(lines, in_markdown))
    bold = _in_sequence([one for one in found if one.form == "bold"], lines)
    alone = _in_sequence([one for one in found if one.form in ("bold", "alone")], lines)
    every = _in_sequence(found, lines)
    best = next(kept for kept in (bold, alone, every) if 3 * len(kept) >= 2 * len(every))
    starts = {one.line for one in found}
    with_text = [one for one in best if one.rest or not _is_empty(one, lines, starts)]
    if 2 * len(with_text) <= len(best):  # a list, such as of contents
        return []
    return best if len(best) > 1 or (best and best[0].key.sure and not in_markdown) else []


def _is_empty(one: LeadIn, lines: Sequence[str], starts: set[int]) -> bool:
    below = range(one.line + 1, min(one.line + 4, len(lines)))
    first = next((at for at in below if lines[at].strip()), None)
    return first is None or first in starts


def _candidates(lines: Sequence[str], in_markdown: bool) -> Iterator[LeadIn]:
    in_key = not in_markdown
    table_ends, next_row, since_title = 0, 0, 0
    for at, line in enumerate(lines):
        if line.startswith("#"):
            in_key = not in_markdown or bool(_KEY_TITLE.search(line[:100]))
        if not (line := line.rstrip()):
            continue
        found = _lead_in(at, line)
        row = re.match(r"\W{0,4}(\d{1,3})(?:[-–](\d{1,3}))?\b", line)
        if row and table_ends and (int(row[1]) == next_row or (not next_row and int(row[1]) < 4)):
            heads_text = found and found.form == "alone" and _has_prose_below(lines, at)
            if not heads_text or (next_row and table_ends < 1000):
                next_row = int(row[2] or row[1]) + 1
                table_ends *= next_row <= table_ends
                continue
        since_title += 1
        if not found and len(line) < 200 and is_table_title(words_in(line)):
            table_ends, next_row, since_title = faces_named(line) or 1000, 0, 0
        elif found or line.startswith("#") or (not next_row and since_title > 3):
            table_ends = 0
        if found and (found.form == "bold" or in_key or found.form == "alone"):
            wrapped = at and runs_on(lines[at - 1], "Word", 10**6)
            if not wrapped or found.form == "bold":
                yield found


def _has_prose_below(lines: Sequence[str], at: int) -> bool:
    below = next((line for line in lines[at + 1 : at + 3] if line.strip()), "")
    return len(below) > 30 and not below[0].isdigit()


def _lead_in(at: int, line: str) -> LeadIn | None:
    if bold := _BOLD.match(line):
        key = key_of(f"{bold['key'] or ''}{bold['words']}".strip())
        if key and not _NO_NAME.search(key.name) and not key.label.isalpha():
            rest, name = line[bold.end() :].strip(), key.name.rstrip(".:")
            if not name and (end := _NAME_END.search(rest[:60])) and is_title(rest[: end.start()]):
                name, rest = rest[: end.start()], rest[end.end() :]
            if key.sure or not rest[:1].islower():
                return LeadIn(at, key._replace(name=name), rest, "bold")
    if not _MAY_BE_KEYED.match(line) or not (key := key_of(line)):
        return None
    words = key.name
    if not words:
        return LeadIn(at, key, "", "alone") if not line.isdecimal() else None
    if len(words.split()) <= _LONGEST_NAME and words[0].isupper() and not _NO_NAME.search(words):
        name = words.rstrip(".:")
        if not _NAME_END.search(name) and (is_title(name) or not SENTENCE_END.search(words)):
            return LeadIn(at, key._replace(name=name), "", "alone")
    if not key.sure or "..." in words or ". . " in words:
        return None
    end = _NAME_END.search(words[:70])
    name = words[: end.start()] if end else ""
    if end and words[end.end() :] and (is_title(name) or len(name.split()) <= 3):
        return LeadIn(at, key._replace(name=name), words[end.end() :], "run-in")
    if capitals := _CAPITALS.match(words):
        return LeadIn(at, key._replace(name=capitals[0].strip()), words[capitals.end() :], "run-in")
    return LeadIn(at, key._replace(name=""), words, "run-in") if len(words) > 20 else None


def _in_sequence(found: Sequence[LeadIn], lines: Sequence[str]) -> list[LeadIn]:
    """Keys count up. A list inside a place starts again at 1, and so may a new level."""
    kept: list[LeadIn] = []
    listed: LeadIn | None = None
    for one in found:
        number, last = one.key.number, kept[-1] if kept else None
        step = number - last.key.number if last else 0
        if listed and _is_next_in_list(one, listed, closely=step == 1):
            listed = one
            continue
        if last is None or one.key.prefix != last.key.prefix:
            fits = one.key.sure or number <= 1
        elif step > 0:
            fits = step <= (_LONGEST_SKIP if one.key.sure else 1) or one.form != "run-in"
            fits = fits and (one.key.sure or step == 1)
        elif step == 0:
            fits = one.key.label != last.key.label
        else:
            above = lines[max(last.line, one.line - 8) : one.line]
            fits = number == 1 and any(_opens_level(line) for line in above)
            if number == 1 and not last.rest and len(kept) > 1 and kept[-2].line + 1 == last.line:
                kept, fits = [], True  # those were the contents
        if fits:
            kept.append(one)
        listed = one if number == 1 and not fits else None
    return kept


def _is_next_in_list(one: LeadIn, listed: LeadIn, closely: bool) -> bool:
    follows = one.key.number == listed.key.number + 1 and one.form == listed.form
    return follows and one.line - listed.line <= (1 if closely else 2)


def _opens_level(line: str) -> bool:
    return len(line) < 60 and bool(CHAPTER.match(line.lstrip("#* ")))
