"""B/X, OSE and Basic Fantasy: labelled fields on one line, on many, or in a table."""

import re
from itertools import islice
from math import ceil
from typing import NamedTuple

from rulesets.engine.foreign import Source, StatBlock
from rulesets.engine.stat_blocks.old_attacks import read_attacks
from rulesets.engine.stat_blocks.page import Page
from rulesets.engine.stat_blocks.pieces import damage_in, end_of_sentence
from rulesets.engine.threat import HIT_DIE, average

# Short labels count wherever they stand. Words count at the start of a field, or before a colon.
_LABELS = {
    "ac": ("A?AC", r"armou?r\s+class|ac"),
    "hd": ("HD", r"hit\s+dice|hd"),
    "hp": ("HP", r"hit\s+points|hp"),
    "attacks": (r"Att|ATT|AT|Atk|\#\s?A[Tt]{1,2}", r"(?:no\.?\s+of\s+|\#\s?)?attacks?|att|atk"),
    "damage": ("Dam|Dmg|DMG", r"damage(?:/attack)?|dam|dmg|d(?=[:\s]+[0-9b])"),
    "thac0": ("THAC[0O]", "thac[0o]"),
    "bonus": ("AB", r"attack\s+bonus"),
    "move": ("M[Vv]", "move(?:ment)?|mv"),
    "saves": ("S[Vv]", r"saving\s+throws?|save(?:\s+as)?(?!\s+v)|sv"),
    "morale": ("M[Ll]", "morale|ml"),
    "alignment": ("AL", "alignment"),
    "xp": ("XP", "xp"),
    "number": ("NA", r"(?:no\.?|number)\s+(?:appearing|enc\.?)"),
    "treasure": ("TT", r"treasure\s+type"),
}
_LABEL = re.compile(
    r"(?<![\w#])(?:"
    + "|".join(f"(?P<{key}>(?P<_{key}>{s})|(?i:{w}))" for key, (s, w) in _LABELS.items())
    + r")(?![A-Za-z])\.? {0,9}(?P<colon>:)?"
)
_VITALS = re.compile(r"\b(?:a?ac|armou?r\s+class|hd|hit\s+dice)\b", re.I)
_NEEDED = [re.compile(r"hd|hp|hit\s+[dp]", re.I), re.compile(r"ac\b|r\s+class", re.I)]
_UNFINISHED = re.compile(r"(?:[,;(\[+-]|\b(?:x|or|and))$")
_HIT_DICE = re.compile(
    r"(?P<half>½|¼|1/[248])|(?P<count>[0-9]{1,3})(?:d8)?(?: ?(?P<plus>[+-] ?[0-9]{1,2}))?"
)
_HIT_POINTS = re.compile(
    r"(?<![\w+-])([0-9]{1,4}|[0-9]?d[0-9]{1,2}|1-[2-8]) ?(?:hp|hit points?)|\bhp:? ?([0-9]{1,4})",
    re.I,
)
LONGEST = 1500


class Fields(NamedTuple):
    values: dict[str, str]
    end: int


def _labels(flat: str, start: int, end: int) -> list[re.Match[str]]:
    found, depth, counted = [], 0, start
    for label in _LABEL.finditer(flat, start, end):
        passed, counted = flat[counted : label.start()], label.start()
        depth = max(0, depth + passed.count("(") - passed.count(")"))
        before = flat[max(start, label.start() - 40) : label.start()].rstrip(" -•")
        opens = not before or before[-1] in ",;\n"
        depth = 0 if opens and "\n" in passed and label["colon"] else depth
        stands_out = label["colon"] or label[f"_{_key(label)}"] or passed.endswith("  ")
        if not depth and (opens or stands_out):
            found.append(label)
    return found


def _key(label: re.Match[str]) -> str:
    return next(key for key in _LABELS if label[key])


def _extent(page: Page, start: int, limit: int) -> int:
    """The end of the last line that holds fields."""
    end = min(page.line_at(start).end, limit)
    so_far, gap = " ".join(page.flat[start:end].split()), False
    for line in page.lines_after(start, limit):
        if line.is_empty:
            gap = True
            continue
        labels, tail = _labels(line.flat, 0, len(line.flat)), so_far[-20:]
        awaits_value = any(one.end() == len(tail) for one in _LABEL.finditer(tail))
        awaits_value &= not re.search(r"[0-9] ?(?:hp|xp|hit points)$", tail, re.I)
        is_open = _UNFINISHED.search(tail) or so_far.count("(") > so_far.count(")")
        wraps = is_open or line.flat[0] in "([" or (labels and not re.search(r"\D: ", line.flat))
        wraps = (wraps or line.flat[0].islower()) and not so_far.endswith(".") and not gap
        if line.is_heading or not (awaits_value or wraps or (labels and labels[0].start() == 0)):
            break
        end, so_far, gap = line.end, f"{so_far} {line.flat}", False
    return end


def _fields(page: Page, start: int) -> Fields:
    flat = page.flat
    limit = min(len(flat), start + LONGEST)
    # Its own two, and a few in asides. Past them it is another's, and reading on would be slow.
    if beyond := next(islice(_VITALS.finditer(flat, start, limit), 5, None), None):
        limit = beyond.start()
    end = _extent(page, start, limit)
    labels, values, reached = _labels(flat, start, end), dict[str, str](), start
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        key, stop = _key(label), following.start() if following else end
        if key in values:
            break
        another = following is not None and _key(following) in (*values, key)
        if another and (line_end := flat.find("\n", label.end(), stop)) > 0:
            stop = line_end  # the next monster's name stands between them
        reached = end_of_sentence(flat, label.end(), stop)
        rest = flat[reached:stop].strip(" \n-")
        closed = flat[label.end() : reached].count(")") > flat[label.end() : reached].count("(")
        value = " ".join(re.sub(r"-{3,}", " ", flat[label.end() : reached - closed]).split())
        values[key] = re.sub(r"(?<=[a-z])- (?=[a-z])", "", value).strip(",;. ").removesuffix(" -")
        if closed or (rest and "\n" not in flat[reached:stop]):
            break
    return Fields(values, reached)


def read(page: Page, start: int) -> StatBlock | None:
    if not all(one.search(page.flat, start, start + 400) for one in _NEEDED):
        return None
    values, end = _fields(page, start)
    fights = values.keys() & {"attacks", "damage", "thac0", "morale", "saves"}
    if "ac" not in values or not ("hd" in values or ("hp" in values and len(fights) > 1)):
        return None
    if (life := _life(values)) is None or not (fights or re.match(r"-?[0-9]", values["ac"])):
        return None
    hit_dice, hp = life
    armor_class, source, warnings = _armor_class(values)
    bonus = _bonus(values, hit_dice, source)
    morale = re.match(r"[0-9]{1,2}", values.get("morale", ""))
    return StatBlock(
        name="",
        source=source,
        hp=hp,
        armor_class=armor_class,
        hit_dice=hit_dice,
        morale=min(12, max(2, int(morale[0]))) if morale else None,
        attacks=read_attacks(values.get("attacks", ""), values.get("damage", ""), bonus),
        start=start,
        end=end,
        warnings=warnings,
    )


def _life(values: dict[str, str]) -> tuple[float, int] | None:
    """Hit dice, with any bonus as a part of a die; and hit points."""
    written = values.get("hd", "")
    stated, rolled = _HIT_POINTS.search(written), _HIT_DICE.match(written)
    own = re.match(r"[0-9]{1,4}", values.get("hp", ""))
    said = own[0] if own else stated and (stated[1] or stated[2])
    hp = None
    if said:
        hp = max(1, int(said) if said.isdigit() else int(average(damage_in(said).dice)))
    if rolled is None or (stated and stated.start() == 0):
        return (hp / HIT_DIE, hp) if hp else None
    plus = int((rolled["plus"] or "0").replace(" ", ""))
    count = 0.5 if rolled["half"] else int(rolled["count"])
    plus = 0 if -plus > count else plus  # "3-5" is a range
    return max(0.2, count + plus / HIT_DIE), hp or max(1, int(count * HIT_DIE + plus))


def _armor_class(values: dict[str, str]) -> tuple[int, Source, list[str]]:
    found = re.match(r"(-?[0-9]{1,2})(?: ?([\[(/]) ?([0-9]{1,2})\b)?", values["ac"])
    apart = "damage" in values and "thac0" not in values
    if found is None:
        unread = f"Its Armor Class is “{values['ac'][:60]}”, so it counts as unarmored."
        return 10, "basic-fantasy" if apart else "bx", [unread]
    first, second = int(found[1]), int(found[3] or 0)
    if found[2] == "[" or (second and first + second == 19):
        return max(first, second), "bx", []
    if first > 10 or (first == 10 and apart and "xp" in values):
        return first, "basic-fantasy" if apart else "bx", []
    return 19 - first, "bx", []


def _bonus(values: dict[str, str], hit_dice: float, source: Source) -> int:
    if found := re.match(r"[0-9]{1,2}", values.get("thac0", "")):
        return 19 - int(found[0])
    stated = re.match(r"\+?([0-9]{1,2})", values.get("bonus", ""))
    if found := stated or re.search(r"\(\+([0-9]{1,2})\)", values.get("hd", "")):
        return int(found[1])
    return min(14, round(hit_dice) if source == "basic-fantasy" else ceil(hit_dice) - 1)
