"""Cairn: "4 HP, 1 Armor, 8 STR, 11 DEX, 14 WIL, dagger (d6)", or "4HP, 10/10/15"."""

import re

from rulesets.engine.foreign import Attack, Score, Special, StatBlock
from rulesets.engine.stat_blocks.page import Page
from rulesets.engine.stat_blocks.pieces import (
    MOST_ATTACKS,
    capitalised,
    end_of_sentence,
    split_outside_parentheses,
)

_LABEL = r"(HP|Armou?r|STR|DEX|WIL)(?![a-z])"
_THREE = r"|([0-9]{1,2})/([0-9]{1,2})/([0-9]{1,2})"
_NUMBER_FIRST = re.compile(rf"[\s,;.]{{0,12}}(?:([0-9]{{1,3}}) {{0,5}}{_LABEL}{_THREE})", re.I)
_LABEL_FIRST = re.compile(rf"[\s,;.]{{0,12}}(?:{_LABEL}[: ]{{0,6}}([0-9]{{1,3}}){_THREE})", re.I)
_ATTACK = re.compile(
    r"([^\W\d][\w'’ -]{0,50}?) ?\(? ?\b1?d(4|6|8|10|12|20)\b( ?\+ ?1?d\2\b)?([^()]{0,80})(\)?)$"
)
_SEPARATOR = re.compile(r"[,;.]|(?<=\)) (?:or|and) ")
_SCORES: dict[str, Score] = {"str": "str", "dex": "dex", "wil": "wis"}
_DETACHMENT = Special("Detachment", "A crowd, or huge: lone attackers do it little harm.")


def read(page: Page, start: int) -> StatBlock | None:
    flat, numbers, end = page.flat, dict[str, int](), start
    pattern = _NUMBER_FIRST if flat[start].isdigit() else _LABEL_FIRST
    while found := pattern.match(flat, end):
        if found[3]:
            more = dict(zip(_SCORES, map(int, found.groups()[2:]), strict=True))
        else:
            number, label = sorted(found.groups()[:2])
            more = {label.lower().replace("ou", "o"): int(number)}
        if more.keys() & numbers.keys():
            break
        numbers, end = numbers | more, found.end()
    if "hp" not in numbers or not numbers.keys() & {"armor", "wil", "str"}:
        return None
    rest, end = _rest(page, end)
    attacks = attacks_in(rest)
    if "wil" not in numbers and not attacks:
        return None  # a door or a wall can have HP and Armor too
    return StatBlock(
        name="",
        source="cairn",
        hp=numbers["hp"],
        armor=min(3, numbers.get("armor", 0)),
        scores={score: numbers[label] for label, score in _SCORES.items() if label in numbers},
        attacks=attacks,
        specials=[_DETACHMENT] if "detachment" in rest.lower() else [],
        start=start,
        end=end,
    )


def _rest(page: Page, start: int) -> tuple[str, int]:
    """What follows the numbers, on lines that may wrap."""
    limit = min(len(page.flat), start + 400)
    end = min(page.line_at(start).end, limit)
    for line in page.lines_after(start, limit):
        so_far = page.flat[start:end].strip()
        is_open = so_far.endswith((",", " or")) or so_far.count("(") > so_far.count(")")
        wraps = is_open or (re.match(r"[a-z ]*\( ?d[0-9]", line.flat) and not so_far.endswith("."))
        if line.is_empty or line.is_bullet or line.is_heading or not wraps:
            break
        end = line.end
    if not re.match(r"\. *[\w -]{1,40}\( *d[0-9]", page.flat[start:end]):
        end = end_of_sentence(page.flat, start, end)
    return " ".join(page.flat[start:end].split()), end


def attacks_in(words: str, *, bracketed: bool = False) -> list[Attack]:
    """A creature makes one attack a turn, so each is an alternative to the others."""
    attacks: list[Attack] = []
    for _, part in split_outside_parentheses(words[:600], _SEPARATOR):
        part = re.sub(r"^(?:or|and) ", "", part.replace("))", ")"))
        found = _ATTACK.match(part)
        if not found or found[1].endswith(" of") or (bracketed and "(" not in part):
            continue
        dice = f"2d{found[2]}kh1" if found[3] else f"1d{found[2]}"
        effect = " ".join(found[4].split()).strip(" ,")
        attacks.append(Attack(capitalised(found[1]), dice, routine=len(attacks), effect=effect))
    return list({(one.name, one.dice): one for one in attacks}.values())[:MOST_ATTACKS]
