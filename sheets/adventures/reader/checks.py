"""Finds checks and saves with what failing them costs, damage alone, and other dice."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from rulesets.engine.foreign import Check, Harm, Score, Source
from rulesets.engine.notation.prose import find_dice
from sheets.adventures.reader.buttons import CheckButton, RollButton
from sheets.adventures.reader.context import Found
from sheets.adventures.reader.plain import Plain
from sheets.adventures.reader.words import DICE, NOT_AFTER, amount_of

_SCORES: dict[str, Score] = {
    **{"str": "str", "dex": "dex", "con": "con", "int": "int", "wis": "wis", "cha": "cha"},
    **{"wil": "wis", "ref": "dex", "for": "con"},
}
_SKILLS: dict[Score, str] = {
    "str": "athletics",
    "dex": "acrobatics|sleight of hand|stealth|thieves['’] tools",
    "int": "arcana|history|investigation|nature|religion",
    "wis": "animal handling|insight|medicine|perception|survival",
    "cha": "deception|intimidation|performance|persuasion",
}
_SCORE = (
    r"(?P<score>strength|dexterity|constitution|intelligence|wisdom|charisma|willpower|reflex"
    r"|fortitude|str|dex|con|int|wis|cha|wil|(?-i:Will|WILL|Ref|Fort))\b"
)
_SKILL = rf"(?P<skill>{'|'.join(_SKILLS.values())})\b"
_TRAIT = rf"(?:{_SCORE}(?: ?\((?P<within>[a-z’' ]{{3,20}})\))?|{_SKILL})"
_NOUN = r"(?:saving throws?|saves?|checks?|tests?|rolls?)\b"
_DC = r"(?:DC|difficulty) ?(?P<dc>\d{1,2})\b(?!\+)"
_AGAINST = (
    r"(?:vs\.?|versus|v\.|against) (?P<against>death(?: ray)?(?: or poison)?|(?:dragon )?breath"
    r"(?: attacks?| weapons?)?|magic wands?|rods?, staves,? (?:or|and) spells|turn to stone"
    r"|(?!the\b|an?\b|being\b)[a-z]{3,20})"
)
_MODIFIER = (
    r"(?:,? (?:at |with an? )?\(?(?P<modifier>[-+−–]\d)\b(?: bonus| penalty)?(?:(?<=\(..)\))?)?"
)
_CHECKS = [
    re.compile(rf"\b{pattern}", re.I)
    for pattern in (
        rf"{_DC} {_TRAIT}(?: {_NOUN})?",
        rf"{_TRAIT}(?: {_NOUN})?(?:,? |: | (?:of|at) | (?P<open>\()){_DC}(?(open)\)?)",
        rf"(?:saves?|saving throws?) (?:{_SCORE} )?{_AGAINST}{_MODIFIER}",
        rf"{_TRAIT} (?:saving throws?|save|check|test)\b(?: {_AGAINST})?{_MODIFIER}",
        rf"(?:save|check|test|roll(?: under)?) (?=(?-i:[A-Z])){_SCORE}(?! \d| damage)",
        rf"(?=(?-i:[A-Z])){_SCORE} (?P<dc>\d{{1,2}})(?: {_NOUN}|(?=,? (?:or|to|else)\b(?! \d+\b))"
        r"|(?=,? (?:or|else) \d+(?: [a-z]{3,12})? (?:damage|dmg)\b)"
        r"|(?= (?:spots|finds|notices|opens|reveals|avoids|forces|breaks|shows)\b))",
        rf"{_DC}(?: {_NOUN})?",
        r"(?P<against>poison|death|breath|paralysis|spells?|wands?) (?:save|saving throw)\b",
        r"save(?= or (?:die|take|suffer|be|fall|\d)| for half| to avoid)",
    )
]
_NO_ROLL = re.compile(
    r"\b(?:passive|spell save|advantage on|bonus (?:to|on)|[-+]\d (?:to|on))(?: \w+)? $", re.I
)
_AMOUNT = (
    rf"(?:\d{{1,3}} \((?P<rolled>{DICE})\)|(?P<amount>{DICE}|\d{{1,2}}[-–]\d{{1,2}}|\d{{1,3}}))"
)
_HARM = re.compile(
    rf"{NOT_AFTER}{_AMOUNT}(?: (?:points?|hit points|hp) of)?(?: (?!and|or|to|no)[a-z]{{3,12}})? "
    r"(?:damage|dmg)\b"
    rf"|(?:(?<=take )|(?<=lose )|(?<=takes )|(?<=suffer ))(?P<bare>{DICE})(?: hp\b| hit points|"
    r"(?=[.;,)]|$))",
    re.I,
)
_LEADS_TO_HARM = re.compile(r"\b(?:or|else|otherwise|fail\w*|taking|lest)\b", re.I)
_ON_FAILURE = re.compile(
    r"\W{0,4}(?:on a fail|fail|if (?:they|it|you) fail|(?:those|anyone|any) who fail|otherwise)",
    re.I,
)
_ON_SUCCESS = re.compile(
    r"\W{0,4}(?:on a success|success|if (?:they|it|you) (?:succeed|pass))", re.I
)
_AVOIDS = re.compile(r"[ ,;]{0,2}\(|.{0,30}\b(?:unless|on a failed)\b", re.I)
_NEGATES = re.compile(
    r",? (?:for half|halves|negates|avoids|to (?:avoid|dodge|halve|negate)(?:[.)]| it"
    r"| the damage|$))",
    re.I,
)
_HALF = re.compile(r"\bhal(?:f|ves?)\b", re.I)
# The die of "a dagger (d8)" is the weapon's, and nobody rolls it on reading.
_OF_A_WEAPON = re.compile(
    r"(?:dagger|sword|axe|club|spear|bow|mace|knife|staff|sling|bite|claws?"
    r"|hammer)\b[\w ]{0,30}\($",
    re.I,
)
_LONGEST_BUTTON = 120  # characters
_HAS = re.compile(r"(?:\b(?:has|have|with|of)|\d,) $")


@lru_cache(maxsize=32)
def _own_checks(traits: tuple[str, ...]) -> list[re.Pattern[str]]:
    """With a capital, since a game's words for its scores are often everyday ones."""
    names = "|".join(map(re.escape, sorted(traits, key=len, reverse=True)))
    own, dc = rf"(?!(?-i:[a-z]))(?P<own>{names})\b", r"(?:D[CS]|TN|difficulty) ?(?P<dc>\d{1,2})\b"
    patterns = (
        rf"{dc} {own}(?: {_NOUN})?",
        rf"{own}(?: {_NOUN})?,? (?P<open>\()?{dc}(?(open)\)?)",
        rf"{own} (?P<dc>\d{{1,2}})(?: {_NOUN}|(?=,? (?:or|else)\b| to [a-z]))",
        rf"{own} {_NOUN}",
        rf"(?:save|check|test|roll(?: under)?) {own}(?! \d| damage)",
    )
    return [re.compile(rf"\b{one}", re.I) for one in patterns if traits]


def find_checks(
    plain: Plain, source: Source | None, traits: tuple[str, ...] = ()
) -> Iterator[Found]:
    text = plain.text
    matches = sorted(
        (found for pattern in _CHECKS + _own_checks(traits) for found in pattern.finditer(text)),
        key=lambda found: (found.start(), -found.end()),
    )
    kept: list[re.Match[str]] = []
    for found in matches:
        if not kept or found.start() >= kept[-1].end():
            kept.append(found)
    floor = 0
    for found, following in zip(kept, [*kept[1:], None], strict=False):
        start, end = found.span()
        before = plain.before(start)[-30:]
        if _NO_ROLL.search(before) or (found.re is _CHECKS[5] and _HAS.search(before)):
            continue
        check = _check(found, source)
        ceiling = following.start() if following else len(text)
        harm = None
        if cost := _cost(plain, found, floor, ceiling):
            tail = plain.after(max(end, cost.end()))
            tail += plain.after(max(end, cost.end()) + len(tail))[:60] * ("half" not in tail)
            harm = _harm(cost, game_of_saves(found[0]) or source)
            if harm:
                harm = replace(harm, half_on_success=bool(_HALF.search(tail)))
                start, end = min(start, cost.start()), max(end, cost.end())
                end += (
                    text[start:end].count("(") > text[start:end].count(")")
                    and text[end : end + 1] == ")"
                )
        floor, button = end, CheckButton(check=check, harm=harm)
        if cost and end - start > _LONGEST_BUTTON:
            yield Found(*found.span(), button, covers=cost.span())
        else:
            yield Found(start, end, button)


def _cost(plain: Plain, check: re.Match[str], floor: int, ceiling: int) -> re.Match[str] | None:
    """The damage that hangs on this check: after it, in the next sentence, or just before it."""
    text, (start, end) = plain.text, check.span()
    stop = end + len(plain.after(end))
    harm = _HARM.search(text, end, min(stop, ceiling))
    if harm and _LEADS_TO_HARM.search(text, end, harm.start()):
        return harm
    if not harm and text[stop - 1 : stop] != "\n":
        if _ON_SUCCESS.match(text, stop) and not _HARM.search(plain.after(stop)):
            stop += len(plain.after(stop))
        next_stop = min(stop + len(plain.after(stop)), ceiling)
        harm = _HARM.search(text, stop, next_stop)
        if harm and (_ON_FAILURE.match(text, stop) or "on a fail" in text[harm.end() : next_stop]):
            return harm
    earlier = list(_HARM.finditer(text, max(floor, start - len(plain.before(start))), start))
    if earlier:
        between = text[earlier[-1].end() : start]
        spares = _NEGATES.match(text, end)
        if (
            (spares and len(between) < 40)
            or "unless" in between
            or (_AVOIDS.fullmatch(between) and text[end : end + 1] == ")")
        ):
            return earlier[-1]
    return None


def _check(found: re.Match[str], source: Source | None) -> Check:
    parts = {name: value.lower() for name, value in found.groupdict().items() if value}
    score = _SCORES.get(parts.get("score", "")[:3])
    if re.fullmatch(_SCORE, parts.get("against", ""), re.I):  # "save vs Con"
        score = _SCORES[parts.pop("against")[:3]]
    if skill := parts.get("skill"):
        score = next(one for one, names in _SKILLS.items() if re.fullmatch(names, skill))
    return Check(
        text=found[0],
        score=score,
        against=skill or parts.get("own") or parts.get("within") or parts.get("against", ""),
        own="own" in parts,
        dc=int(parts["dc"]) if "dc" in parts else None,
        modifier=int(re.sub("[−–]", "-", parts.get("modifier", "0"))),
        source=source,
    )


def _harm(found: re.Match[str], source: Source | None) -> Harm | None:
    dice = amount_of(found["rolled"] or found["amount"] or found["bare"])
    source = "5e" if found["rolled"] else source  # only it writes "7 (2d6)"
    return Harm(found[0], dice, source) if dice and dice != "0" else None


def find_harm(plain: Plain, source: Source | None) -> Iterator[Found]:
    for found in _HARM.finditer(plain.text):
        if harm := _harm(found, source):
            before = plain.before(found.start())
            dealt = re.search(r"\b(?:takes?|deals?|dealing|suffers?|for|taking) $", before[-12:])
            if (dealt or not harm.dice.isdecimal()) and not _OF_A_WEAPON.search(before[-50:]):
                yield Found(*found.span(), RollButton(dice=harm.dice, harm=harm))


def find_rolls(plain: Plain) -> Iterator[Found]:
    for found in find_dice(plain.text):
        is_key = re.fullmatch(r"D\d+", found.words) and int(found.words[1:]) not in (
            4,
            6,
            8,
            10,
            12,
            20,
            66,
            100,
        )
        if (
            "d" in found.words.lower()
            and not is_key
            and not _OF_A_WEAPON.search(plain.before(found.start)[-50:])
        ):
            yield Found(found.start, found.end, RollButton(dice=found.expression))


def check_meant(words: str, source: Source | None) -> CheckButton | None:
    """The GM says that these words are a check, so a score alone will do."""
    found = next((one for pattern in _CHECKS for one in pattern.finditer(words)), None)
    loose = re.search(rf"\b{_TRAIT}(?: (?P<dc>\d{{1,2}})\b)?", words, re.I)
    if not (found := found or loose):
        return None
    cost = _HARM.search(words)
    harm = _harm(cost, source) if cost else None
    if harm:
        harm = replace(harm, half_on_success=bool(_HALF.search(words)))
    return CheckButton(check=_check(found, source), harm=harm)


def game_of_saves(text: str) -> Source | None:
    """With no stat blocks to go by, the wording of its saves may show an adventure's game."""
    signs: dict[Source, str] = {
        "5e": r"DC \d+ \w+ (?:saving throw|\(\w+\) check)",
        "bx": r"[Ss]av(?:e|ing throw) (?:vs\.?|versus) (?i:poison|death|paral|breath|spell|wand)",
        "cairn": r"\bWIL [Ss]ave|[Ss]ave WIL\b",
    }
    games = [game for game, sign in signs.items() if re.search(sign, text)]
    return games[0] if len(games) == 1 else None
