"""Finds "1d4 giant rats", "Goblins (4)" and "an ogre and two wolves"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sheets.adventures.reader.buttons import FoeGroup, FoesButton
from sheets.adventures.reader.context import Bestiary, Found, foe_name
from sheets.adventures.reader.plain import Plain
from sheets.adventures.reader.words import (
    COUNT,
    DICE,
    NOT_AFTER,
    STOPS,
    WORD,
    amount_of,
    listed,
    singular,
    words_after,
)

MOST_IN_A_GROUP = 200
_NOUNS = listed("foes")
_COUNTED = re.compile(rf"{NOT_AFTER}({COUNT}|the)(?: ?[x×])?(?= [^\W\d])", re.I)
_COUNT_BEHIND = re.compile(rf" (?:\(({DICE}|\d{{1,2}})\)|\(?[x×] ?(\d{{1,2}})\b\)?)")
_NAME_BEFORE = re.compile(r"(?:[^\W\d_][\w’'-]* ){0,2}[^\W\d_][\w’'-]*$")
_TOGETHER = re.compile(r",? (?:and|with|plus|led by|riding|and (?:his|her|its|their)) |, | [&+] ")
# These make another creature of it, where "hungry" does not.
_OTHER_KIND = re.compile(r"giant|dire|young|elder|ancient|skeletal|undead|zombie|baby|great(?:er)?")
_LIFELESS = re.compile(
    r"dead|slain|carved|painted|stuffed|petrified|embroidered|toy|wooden|marble|roast(?:ed)?"
    r"|dried|pickled|porcelain|sculpted|murdered|lifeless|inanimate|jade|ivory|golden|ornamental"
)
_NOT_HERE = re.compile(
    r"(?:\b(?:statu\w+|carvings?|paintings?|murals?|frescoe?s?|mosaics?|pictures?|images?|idols?"
    r"|reliefs?|portraits?|figurines?|shapes?|form|size|bones|remains|corpses?|bod(?:y|ies)|skulls?"
    r"|heads?|skeletons?|tracks|tales?|ghosts?|stor(?:y|ies)|tapestr\w+|tombs?|graves?) of"
    r"|\b(?:depict|resembl|show|portray)\w*|\b(?:like|as|than|once|for|per|room|area|level|DC|AC"
    r"|HD)"
    r"|\b(?:killed|slain|built|made|created|carved|left|dug|eaten|written) by) $",
    re.I,
)
_THING_OF_THEIRS = re.compile(
    r" (?:statue|statuette|corpse|bod(?:y|ie)|skull|bone|head|track|egg|pelt|skin|tail|mask|carving"
    r"|figurine|idol|web|hole|nest(?= of)|room|post|costume|tooth|teeth|hide(?=s? [a-z]+ed\b))s?\b"
    r"| (?:lies?|lying|are|is|hangs?) (?:long )?dead\b| (?:once|used to|was|were|died)\b",
    re.I,
)
_IS_ABOUT = re.compile(
    r"(?: \w+ly)? (?:attack|lurk|sleep|guard|wait|hide|ambush|nest|patrol|live|lair|dwell|prowl"
    r"|sprout|burrow|charge|emerge|appear|rise|crouch|feed|gnaw|drop|leap|burst|haunt|snore|doze"
    r"|roost|arrive)"
    r"(?:s|es)\b| (?:is (?:here|asleep|hiding|sleeping)|will attack)| \((?:AC|HD|hp|\d+ ?hp)",
    re.I,
)
_LABELLED = re.compile(
    r"\b(?:monsters?|creatures?|foes?|enem(?:y|ies)|encounter|occupants?): $", re.I
)
_STARTS = re.compile(r"[\W\d]*")


class _Group(NamedTuple):
    start: int
    end: int
    foes: FoeGroup
    sure: bool


def find_foes(plain: Plain, bestiary: Bestiary, in_encounter: bool = False) -> Iterator[Found]:
    """`in_encounter`: the words are a row of a wandering table, so a creature named is met."""
    groups = [*_counted(plain, bestiary, in_encounter), *_counted_behind(plain, bestiary)]
    if in_encounter and (bare := _bare_name(plain.text, bestiary)):
        groups.append(bare)
    fights: list[list[_Group]] = []
    for group in sorted(groups, key=lambda one: (one.start, -one.end)):
        last = fights[-1][-1].end if fights else 0
        if fights and _TOGETHER.fullmatch(plain.text, last, group.start):
            fights[-1].append(group)
        elif group.start >= last:
            fights.append([group])
    for fight in fights:
        if any(group.sure for group in fight):
            button = FoesButton(groups=tuple(group.foes for group in fight))
            yield Found(fight[0].start, fight[-1].end, button)


def foes_meant(words: str, bestiary: Bestiary) -> FoesButton | None:
    """The GM says that these words are foes, whatever they are called."""
    groups = []
    for part in _TOGETHER.split(words.strip()):
        counted = _COUNTED.match(part)
        count = (amount_of(counted[1]) if counted else None) or "1"
        name = part[counted.end() :].split() if counted else part.split()
        if name:
            name[-1] = name[-1] if count == "1" else singular(name[-1])
            groups.append(_group_of(name, count, bestiary))
    return FoesButton(groups=tuple(groups)) if groups else None


def _group_of(words: list[str], count: str, bestiary: Bestiary) -> FoeGroup:
    name = " ".join(words)
    for dropped in range(len(words)):
        if (shorter := foe_name(" ".join(words[dropped:]))) in bestiary:
            return FoeGroup(" ".join(words[dropped:]), count, bestiary.block(shorter))
        if _OTHER_KIND.fullmatch(words[dropped].lower()):
            return FoeGroup(name, count)
    return FoeGroup(name, count, None if words[1:] else bestiary.only_kind_of(foe_name(name)))


def _is_creature(words: list[str], bestiary: Bestiary) -> bool:
    noun = singular(words[-1]).lower()
    names = (foe_name(" ".join(words[at:])) for at in range(len(words)))
    return (
        noun in _NOUNS or bool(bestiary.only_kind_of(noun)) or any(one in bestiary for one in names)
    )


def _is_plural(word: str) -> bool:
    return singular(word) != word or word.lower().endswith(("folk", "fish", "drow", "dead", "gar"))


def _counted(plain: Plain, bestiary: Bestiary, in_encounter: bool) -> Iterator[_Group]:
    text = plain.text
    for counted in _COUNTED.finditer(text):
        if not (following := words_after(text, counted.end(), 4)):
            continue
        definite = counted[1].lower() == "the"
        count = "1" if definite else amount_of(counted[1])
        if not count or (count.isdecimal() and not 0 < int(count) <= MOST_IN_A_GROUP):
            continue
        words = [word[1] for word in following]
        opens_row = in_encounter and bool(_STARTS.fullmatch(text, 0, counted.start()))
        length = _length_of_name(words, count, bestiary, "x" in counted[0][-1:].replace("×", "x"))
        if not length and opens_row and "d" in count:
            length = next((at for at, word in enumerate(words, 1) if _is_plural(word)), 0)
            length *= not re.fullmatch(r"coins|pieces|gems|torches|rations", words[length - 1])
        if not length:
            continue
        if count == "1" and words[length : length + 1] in (["lord"], ["king"], ["queen"]):
            length += 1
        start, end, name = counted.start(), following[length - 1].end(), words[:length]
        before = plain.before(start)[-40:]
        if _NOT_HERE.search(before) or _THING_OF_THEIRS.match(text, end):
            continue
        group = _group_of([*name[:-1], singular(name[-1])], count, bestiary)
        has_numbers = foe_name(group.name) in bestiary or group.block is not None
        if any(_LIFELESS.fullmatch(word.lower()) for word in group.name.split() if not has_numbers):
            continue
        if name[0].lower() in ("dead", "slain") or re.match(
            r" [-–—] \d|:? ?\d+ ?%", text[end : end + 6]
        ):
            continue
        acts = bool(_IS_ABOUT.match(text, end))
        if definite:
            sure = has_numbers and (opens_row or text.startswith(" attacks", end))
        elif count == "1":
            stands_out = plain.is_bold(following[0].start(1), end) or plain.is_bold(start, end)
            sure = acts or opens_row or has_numbers or stands_out or counted[1] == "1"
            sure = sure or bool(_LABELLED.search(before))
            if counted[1].lower() == "one" and not opens_row:  # "one goblin has the key"
                sure = acts
            if not acts and not _name_ends(text, end):
                continue
        else:
            sure = True
        yield _Group(start, end, group, sure)


def _length_of_name(words: list[str], count: str, bestiary: Bestiary, times: bool) -> int:
    """In "2 giant rats nest" it is two words, and in "a goblin boss guards" too."""
    lengths = [at for at in range(1, len(words) + 1) if _is_creature(words[:at], bestiary)]
    plural = next((at for at, word in enumerate(words, 1) if _is_plural(word)), len(words) + 1)
    if count != "1" and plural in lengths:
        return plural
    if count == "1" or times:
        return max((at for at in lengths if at < plural), default=0)
    named = [at for at in lengths if at < plural and foe_name(" ".join(words[:at])) in bestiary]
    return max(named, default=0) if plural > len(words) else 0


def _name_ends(text: str, at: int) -> bool:
    """It does not in "a goblin spear"."""
    word = WORD.match(text, at)
    return not word or word[1].lower() in STOPS or word[1].endswith(("s", "ing", "ed", "ly"))


def _counted_behind(plain: Plain, bestiary: Bestiary) -> Iterator[_Group]:
    for counted in _COUNT_BEHIND.finditer(plain.text):
        name = _NAME_BEFORE.search(plain.text[max(0, counted.start() - 50) : counted.start()])
        words = name[0].split() if name else []
        while any(word.lower() in STOPS for word in words):
            del words[0]
        count = amount_of(counted[1] or counted[2])
        if not words or not count or count == "0" or not _is_creature(words, bestiary):
            continue
        heads_a_table = re.match("wandering|random", words[0], re.I) or plain.text.endswith(
            "# ", 0, counted.start() - len(" ".join(words))
        )
        if not heads_a_table and (counted[2] or _is_plural(words[-1])):
            group = _group_of([*words[:-1], singular(words[-1])], count, bestiary)
            yield _Group(counted.start() - len(" ".join(words)), counted.end(), group, True)


def _bare_name(text: str, bestiary: Bestiary) -> _Group | None:
    """A row that is only "Ogre", or "Giant spider, hunting"."""
    words = [word[1] for word in words_after(f" {text}", 0, 4)]
    if (
        not words
        or _COUNTED.match(text)
        or not (length := _length_of_name(words, "1", bestiary, False))
    ):
        return None
    end = len(" ".join(words[:length]))
    if not _name_ends(text, end) or _THING_OF_THEIRS.match(text, end):
        return None
    if any(_LIFELESS.fullmatch(word.lower()) for word in words[:length]):
        return None
    group = _group_of(words[:length], "1", bestiary)
    ends_there = not WORD.match(text, end) or _IS_ABOUT.match(text, end)
    return _Group(0, end, group, bool(ends_there or foe_name(group.name) in bestiary))
