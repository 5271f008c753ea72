"""Whose numbers these are: the words before them on their line, or a line or heading above."""

import re
from itertools import islice
from typing import NamedTuple

from rulesets.engine.rpg.foe_line import name_of_one
from rulesets.engine.stat_blocks.page import Line, Page, tidy, without_key

UNNAMED = "Monster"
_SIZE_AND_KIND = re.compile(r"(?:tiny|small|medium|large|huge|gargantuan) [^.]{0,90}$", re.I)
_NO_NAME = re.compile(r"(?:stat(?:s|istics| ?block)?|description|each|all|monsters?)$", re.I)
_NUMBER = r"[0-9]{0,2}d[0-9]{1,3}(?:\+[0-9]{1,2})?|[0-9]{1,3}"
_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_COUNT_FIRST = re.compile(rf"({_NUMBER}|{'|'.join(_WORDS)}) ?[x×]? (?=\D)", re.I)
_COUNT_LAST = re.compile(rf"\([x×]? ?({_NUMBER})\)|\b[x×] ?({_NUMBER})$")
_LAST_PHRASE = re.compile(rf".*\b(?=(?:{_NUMBER}|{'|'.join(_WORDS)}|an?|the) )", re.I)
_BOLD = re.compile(r"\*\*([^*\n]{2,80})\*\*")
_KINDS_LEFT_OUT = ("dinosaur", "lycanthrope")


class Title(NamedTuple):
    name: str
    number: str
    top: int  # where the monster's part of the text begins
    start: int  # where its block does
    inline: bool = False
    description: str = ""
    guessed: bool = False


def title_of(page: Page, at: int, floor: int) -> Title:
    """For numbers that begin `at`. Nothing before `floor` is looked at."""
    line = page.line_at(at)
    lead = max(line.start, floor, at - 200)
    return _on_the_line(page, lead, at) or _above(page, at, lead, floor)


def _on_the_line(page: Page, lead: int, at: int) -> Title | None:
    before = page.flat[lead:at].rstrip(" :.,;(-—[")
    sentences = list(re.finditer(r"[.;!?:] ", before))
    start = lead + (sentences[-1].end() if sentences else 0)
    words = tidy(page.text[start:at]).strip(" :.,;(-–—[#•▶►+")
    if not re.search(r"[^\W\d]{2}", words) or _NO_NAME.match(words) or _is_kind(words):
        return None
    bold = list(_BOLD.finditer(page.text, start, at))
    if len(words.split()) > 3 and bold and re.search(r"[^\W\d]{3}", bold[-1][1]):
        words, start = tidy(bold[-1][1]), bold[-1].start()
    elif len(words.split()) > 3 and not _is_title(words):
        phrase = _LAST_PHRASE.match(words)
        words = words[phrase.end() :] if phrase else " ".join(words.split()[-2:])
        start = max(start, page.text.rfind(words, start, at))
    elif not sentences:
        start = re.compile(r"(?:[\s>]|[-*+•] )*").match(page.text, start, at).end()  # type: ignore[union-attr]
    name, number = _name_and_number(re.sub(r"^(?:(?:an?|the|and) )+", "", words, flags=re.I))
    return Title(name, number, start, start, inline=True)


def _above(page: Page, at: int, lead: int, floor: int) -> Title:
    start, prose = lead, list[str]()
    for line in islice(page.lines_before(at, floor), 24):
        if line.is_empty or _NO_NAME.match(line.flat.rstrip(":")):
            continue
        if _is_kind(line.flat) and not prose:
            start = line.start
        elif line.is_keyed and (line.is_heading or is_name(line)):
            place = _name_and_number(without_key(line.words))[0]
            return Title(f"Foe of {place}"[:70], "", start, start, guessed=True)
        elif line.is_heading or is_name(line):
            if not (line.is_heading or prose or _is_underlined(page, line)):
                start = line.start
            name, number = _name_and_number(line.words)
            return Title(name, number, line.start, start, description=" ".join(reversed(prose)))
        else:
            prose.append(line.words)
    return Title(UNNAMED, "", start, start, guessed=True)


def _is_kind(words: str) -> bool:
    """Such as "Medium humanoid, any alignment", but not "Giant rat" or "Large Ant"."""
    aligned = re.search(r", .*(?:align|good|evil|neutral|lawful|chaotic)", words[:120], re.I)
    typed = re.match(r"\w+ (?:or \w+ )?(?:humanoid|swarm of)", words, re.I)
    wrapped = re.fullmatch(
        r"(?:(?:any|(?:un|non-)?(?:align\w+|good|evil|lawful|chaotic)) ?)+", words
    )
    return bool(wrapped or ((aligned or typed) and _SIZE_AND_KIND.match(words)))


def _is_underlined(page: Page, line: Line) -> bool:
    below = next(page.lines_after(line.start, line.end + 200), None)
    return below is not None and bool(re.fullmatch(r"[=-]{3,}", below.flat))


def _is_title(words: str) -> bool:
    named = re.sub(r"\(.*", "", words).split()
    return 0 < len(named) <= 6 and named[0][0].isupper() and named[-1][0].isupper()


def is_name(line: Line) -> bool:
    words = line.flat.rstrip(": ")
    if not words or len(words) > 60 or words[-1] in ".,;!?-" or ": " in words:
        return False
    words = _COUNT_FIRST.sub("", without_key(words), count=1)
    brief = len(re.sub(r"\(.*", "", words).split()) <= 3 and any(map(str.isalpha, words))
    return brief or _is_title(words)


def _name_and_number(words: str) -> tuple[str, str]:
    words, number = words[:200], ""
    if found := _COUNT_FIRST.match(words) or _COUNT_LAST.search(words):
        number = (found[1] or found[2]).lower()
        number = str(_WORDS.index(number) + 1) if number in _WORDS else number
        words = words[: found.start()] + words[found.end() :]
    name = " ".join(re.sub(r"\([^()]*\)?|\{[^{}]*\}", " ", words).split()).strip(" :.,;#")
    kind, comma, sort = name.partition(", ")
    if comma and len(sort.split()) <= 3 and not sort.lower().startswith("the "):
        name = sort if kind.lower() in _KINDS_LEFT_OUT else f"{sort} {kind}"
    name = name.replace(",", "")  # in a line of foes, it would part one name into two
    name = name.title() if name.isupper() else name[:1].upper() + name[1:]
    if name and number not in ("", "1"):
        plain = re.fullmatch(r"(?!.* of ).*[bcdgklmnrt]s", name)  # inflect is slow to load
        name = name[:-1] if plain else name_of_one(name)
    return name[:70].strip() or UNNAMED, number
