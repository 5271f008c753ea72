"""Reads a line of foes, such as "4 goblins, an ogre and 1d6 hidden wolves". It needs only text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from rulesets.engine.fields import clean_line
from rulesets.engine.refusals import Malformed
from rulesets.engine.rpg import nouns
from rulesets.engine.sides import Side

MAX_HANDFUL = 30
MAX_LINE = 2000
MAX_PHRASES = 60
MOST_PHRASES_IN_A_NAME = 4

_ONES = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_TEENS = ["ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"]
_NUMBERS = {
    **{word: at for at, word in enumerate([*_ONES, *_TEENS, "eighteen", "nineteen", "twenty"], 1)},
    **{f"twenty{gap}{word}": at for at, word in enumerate(_ONES, 21) for gap in "- "},
    **{"thirty": 30, "forty": 40, "fifty": 50, "a hundred": 100, "a": 1, "an": 1},
    **{"a pair of": 2, "a couple of": 2, "half a dozen": 6, "a dozen": 12, "two dozen": 24},
}
_DICE = r"([0-9]{0,3})d([0-9]{1,3})([+-][0-9]{1,3})?"
_FIGURES = rf"(?:{_DICE}|[0-9]{{1,9}})"
_WORDS = "|".join(sorted(_NUMBERS, key=len, reverse=True))
_COUNT_FIRST = re.compile(rf"(?P<count>{_FIGURES}|{_WORDS})(?: ?[x×])? (?P<name>.+)", re.I | re.A)
_COUNT_LAST = re.compile(rf"(?P<name>.+?)(?: x| ?×| ?\() ?(?P<count>{_FIGURES})\)?", re.I | re.A)
_SPACED_DICE = re.compile(r"\b([0-9]{0,3}d[0-9]{1,3}) ?([+-]) ?(?=[0-9])", re.I)
_SEPARATOR = re.compile(r"( ?, ?(?:and )?| (?:and|&|\+) )", re.I)
_MARK = re.compile(r"^(hidden|neutral|allied) | ?\((hidden|neutral|allied|ally)\)| (hidden)$", re.I)


@dataclass(frozen=True)
class Count:
    number: int  # of dice, their average
    dice: str = ""


@dataclass(frozen=True)
class Mention:
    name: str  # as `names` spells it, or else as typed
    known: bool
    typed: str
    count: Count | None = None
    hidden: bool = False
    side: Side | None = None


def read_count(typed: str, field: str = "") -> Count:
    """A number in figures or in words, or dice."""
    typed = _SPACED_DICE.sub(r"\1\2", clean_line(typed).lower())
    if dice := re.fullmatch(_DICE, typed):
        thrown, sides, bonus = int(dice[1] or 1), int(dice[2]), int(dice[3] or 0)
        least, most = thrown + bonus, thrown * sides + bonus
        if not (thrown and 1 <= least <= most <= MAX_HANDFUL):
            raise Malformed(
                f"Foes come from 1 to {MAX_HANDFUL} of a kind. {typed} gives {least} to {most}.",
                field=field,
            )
        return Count((least + most + 1) // 2, typed)
    number = int(typed) if re.fullmatch("[0-9]{1,9}", typed) else _NUMBERS.get(typed)
    if number is None:
        raise Malformed("Say how many with a number, or with dice such as 1d6.", field=field)
    if not 1 <= number <= MAX_HANDFUL:
        raise Malformed(f"Foes come from 1 to {MAX_HANDFUL} of a kind, not {number}.", field=field)
    return Count(number)


def read_line(line: str, names: Iterable[str], field: str = "") -> list[Mention]:
    """Each kind of foe in the line. Of two `names` that differ only in case, the first counts."""
    known = {name.casefold(): name for name in reversed(list(names))}
    lists = [_SPACED_DICE.sub(r"\1\2", clean_line(one)) for one in re.split("[\n;]", line)]
    try:
        if len(line) > MAX_LINE or len(lists) + len(_SEPARATOR.findall(line)) > MAX_PHRASES:
            raise Malformed("That is too long for a line of foes.")
        return [mention for one in lists for mention in _listed(one, known)]
    except Malformed as error:
        raise Malformed(str(error), field=field) from None


def name_of_one(name: str) -> str:
    """What to call each of several "knights of Ash": "knight of Ash"."""
    words, singular = name.split(" "), nouns.singular(name.lower()).split(" ")
    if len(words) != len(singular):
        return " ".join(singular)
    return " ".join(
        "".join(old if old.lower() == new else new for old, new in zip(word, one, strict=False))
        + one[len(word) :]
        for word, one in zip(words, singular, strict=True)
    )


def _listed(text: str, known: Mapping[str, str]) -> list[Mention]:
    pieces = _SEPARATOR.split(text)  # phrases, and between them their separators
    # A name may itself hold a comma or "and", so longer runs of phrases are tried first.
    long_names = {key: name for key, name in known.items() if _SEPARATOR.search(name)}
    mentions: list[Mention] = []
    at = 0
    while at < len(pieces):
        ends = range(min(len(pieces), at + 2 * MOST_PHRASES_IN_A_NAME - 1), at + 1, -2)
        runs = ((_mention("".join(pieces[at:end]), long_names), end) for end in ends if long_names)
        found, end = next(((one, end) for one, end in runs if one.known), (None, at + 1))
        if pieces[at]:
            found = found or _mention(pieces[at], known)
            if mentions and not (mentions[-1].known or found.known or found.count):
                # Nothing says that "Salt and Pepper" are two.
                last, rest = mentions.pop(), pieces[at - 1] + found.typed
                found = replace(last, name=last.name + rest, typed=last.typed + rest)
            mentions.append(found)
        at = end + 1
    return mentions


def _mention(phrase: str, known: Mapping[str, str]) -> Mention:
    # A name may itself begin like a count or a mark, so the least is taken off that finds one.
    readings = []
    for reading in _readings(phrase):
        if name := known.get(reading.name.casefold()):
            return replace(reading, name=name, known=True)
        readings.append(reading)
    for reading in reversed(readings):
        typed = reading.name.casefold()
        for spelling in dict.fromkeys([typed.removeprefix("the "), typed.rstrip(".")]):
            if spelling and (key := nouns.one_of(spelling, known)):
                return replace(reading, name=known[key], known=True)
    return readings[-1]


def _readings(phrase: str) -> Iterator[Mention]:
    """The phrase as a name, then with one more count or mark taken off it each time."""
    reading = Mention(phrase, known=False, typed=phrase)
    while True:
        yield reading
        name = reading.name
        counted = _COUNT_FIRST.fullmatch(name) or _COUNT_LAST.fullmatch(name)
        if counted and reading.count is None:
            reading = replace(reading, name=counted["name"], count=read_count(counted["count"]))
        elif (mark := _MARK.search(name)) and (rest := _MARK.sub("", name, count=1).strip()):
            word = "".join(filter(None, mark.groups())).lower()
            if word == "hidden":
                reading = replace(reading, name=rest, hidden=True)
            else:
                side: Side = "neutral" if word == "neutral" else "ally"
                reading = replace(reading, name=rest, side=side)
        else:
            return
