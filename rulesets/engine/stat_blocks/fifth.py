"""5e, as of 2014 and of 2024: a head of numbers, then entries such as "Bite. Melee Attack…"."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import get_args

from rulesets.engine.foreign import Attack, Score, Special, StatBlock
from rulesets.engine.stat_blocks.abilities import is_of_the_place, joined
from rulesets.engine.stat_blocks.fifth_actions import as_attack, in_routines
from rulesets.engine.stat_blocks.names import is_name
from rulesets.engine.stat_blocks.page import Line, Page, tidy
from rulesets.engine.stat_blocks.pieces import MOST_SPECIALS, capitalised, end_of_sentence

_HEAD = re.compile(
    r"(?:AC|Armou?r\s{1,3}Class)[\s:.]{0,12}([0-9]{1,2})\b.{0,160}?"
    r"(?:\b(?:HP|Hit\s{1,3}Points)[\s:.]{0,12}([0-9]{1,4})\b|\b([0-9]{1,4}) ?hp\b)",
    re.S | re.I,
)
_TELLTALE = re.compile(r"\b(?:Speed|SPEED|Challenge|CR)\b|[+-][0-9]{1,2} to hit")
_CHALLENGE = re.compile(
    r"\b(?:CR|(?i:Challenge(?: Rating)?))[\s:.]{1,12}(1/[248]|[½¼⅛]|[0-9]{1,2})"
)
_SECTION = re.compile(r"(?:traits|(?:bonus |legendary |lair |mythic )?actions|reactions):?$", re.I)
_FIELD = re.compile(
    r"(?:speed|saving throws|skills|senses|languages?|challenge|cr|gear|proficiency|initiative|mod"
    r"|save|str|dex|con|int|wis|cha|((?:damage |condition )?(?:immunit|resistanc|vulnerabilit)\w+))"
    r"\b:?|[-+(0-9]",
    re.I,
)
_ENTRY = re.compile(r"([A-Z][\w'’/ -]{1,40}(?:\([^()]{1,60}\))?)[.:] (.+)")
_SMALL_WORDS = {"of", "the", "and", "or", "in", "to", "a", "with", "from", "on", "by"}
_SCORES: tuple[Score, ...] = get_args(Score)
_FRACTIONS = {"½": "1/2", "¼": "1/4", "⅛": "1/8"}
LONGEST = 20_000


def read(page: Page, start: int) -> StatBlock | None:
    """Only its armor and hit points. `finish` reads on, once the next block's start is known."""
    if (head := _HEAD.match(page.flat, start)) is None:
        return None
    after = page.flat[head.end() : head.end() + 160]
    if page.flat[max(0, start - 6) : start].rstrip().endswith("("):
        after = after[: end_of_sentence(after, 0, len(after))]
    has_dice = "\n" in head[0] and re.match(r"\s*\([0-9]+d", after)
    if not (has_dice or _TELLTALE.search(after)) or re.search(r"\bAC\b|r Class", head[0][12:]):
        return None
    hp = max(1, int(head[2] or head[3]))
    return StatBlock(
        name="", source="5e", hp=hp, armor_class=int(head[1]), start=start, end=head.end()
    )


def finish(page: Page, block: StatBlock, limit: int, *, inline: bool) -> StatBlock:
    limit = min(limit, block.end + LONGEST)
    end = min(page.line_at(block.end).end, limit)
    if inline and "to hit" in page.flat[block.end : end]:
        end = end_of_sentence(page.flat, block.end, end)
        entries = _in_brief(tidy(page.text[block.end : end]))
    else:
        entries, end = _entries(page, end, limit)
    attacks: list[Attack] = []
    specials, melee = [], []
    for entry in entries:
        if attack := as_attack(entry):
            attacks.append(attack)
            melee.append("melee" in entry.text[:40].lower())
        else:
            specials.append(entry)
    multiattack = next((one.text for one in specials if one.name.startswith("Multiattack")), "")
    flat = page.flat[block.start : end]
    rated = _CHALLENGE.search(flat)
    return replace(
        block,
        challenge=float(Fraction(_FRACTIONS.get(rated[1], rated[1]))) if rated else None,
        scores=_scores(" ".join(flat[:3000].split())),
        attacks=in_routines(attacks, multiattack, melee),
        specials=specials[:MOST_SPECIALS],
        end=end,
    )


def _in_brief(words: str) -> list[Special]:
    """From "…, scimitar +4 to hit (1d6+2)"."""
    found = re.finditer(r"([A-Za-z ]{0,30})[: (]{0,3}(\+[0-9]{1,2} to hit[^;]{0,30})", words)
    return [Special(capitalised(one[1]) or "Attack", one[2]) for one in found]


def _entry(line: Line) -> Special | None:
    if (found := _ENTRY.fullmatch(line.words)) is None:
        return None
    name = found[1].partition("(")[0].split()
    titled = len(name) <= 5 and all(word[0].isupper() or word in _SMALL_WORDS for word in name)
    bold = re.match(r"[\s>-]*(?:[*_]{2}|<(?:b|strong|em|i)>)", line.raw)
    if line.words[len(found[1])] == ":" and not (bold and "ttack" in found[2][:40]):
        return None
    return Special(found[1].strip(), found[2]) if titled or (bold and len(name) <= 5) else None


def _entries(page: Page, end: int, limit: int) -> tuple[list[Special], int]:
    lines = list(page.lines_after(end, limit))
    # Whatever stands above its actions is the monster's, even after an empty line.
    stop = next(
        (n for n, one in enumerate(lines) if _ends_it(one, lines[max(0, n - 1)])), len(lines)
    )
    lines = lines[:stop]
    sure = max((one.start for one in lines if _SECTION.match(one.flat)), default=0)
    entries: list[Special] = []
    gap, in_head, is_open = False, True, False
    for line in lines:
        if line.is_empty:
            gap = True
            continue
        last = entries[-1].text if is_open else ""
        mid_sentence = is_open and not gap and not in_head and last[-1:] not in ".):" and last != ""
        entry = _entry(line)
        if _SECTION.match(line.flat):
            in_head = is_open = False
        elif in_head and (field := _FIELD.match(line.flat)) and not _is_trait(entry):
            is_open = bool(field[1])
            if field[1]:
                entries.append(Special(field[1], line.words[len(field[1]) :].strip(" :")))
        elif entry and not (mid_sentence and "Spellcasting" not in entries[-1].name):
            entries.append(entry)
            in_head, is_open = False, True
        elif line.start > sure and _is_lore(line, entries[-1] if is_open else None, gap):
            break
        elif is_open and len(last) < 4000:
            entries[-1] = Special(entries[-1].name, joined(last, line.words))
        end, gap = line.end, False
    return entries, end


def _is_trait(entry: Special | None) -> bool:
    return entry is not None and len(entry.text) > 25


def _ends_it(line: Line, above: Line) -> bool:
    keyed = line.is_keyed and is_name(line) and above.flat.rfind("(") <= above.flat.rfind(")")
    heads = line.is_heading and not _SECTION.match(line.flat)
    return keyed or heads or is_of_the_place(line)


def _is_lore(line: Line, entry: Special | None, gap: bool) -> bool:
    if entry is None:
        return gap and "legendary action" not in line.flat.lower()
    spells = re.match(r"cantrips|at will|[0-9](?:st|nd|rd|th|/day)", line.flat, re.I)
    return not spells and entry.text.endswith((".", ")") if gap else ".") and (gap or is_name(line))


def _scores(flat: str) -> dict[Score, int]:
    if row := re.search(r"STR DEX CON INT WIS CHA(.{0,260})", flat, re.I):
        numbers = re.findall(r"(?<![-+(0-9])([0-9]{1,2}) ?\(", row[1])
        return dict(zip(_SCORES, map(int, numbers), strict=False))
    found = {score: re.search(rf"\b{score}:? ([0-9]{{1,2}})\b", flat, re.I) for score in _SCORES}
    return {score: int(one[1]) for score, one in found.items() if one}
