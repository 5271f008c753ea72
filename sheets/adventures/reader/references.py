"""Finds the words that point at another place or at a table, and which of them are ways out."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from sheets.adventures.reader.buttons import PlaceButton, TableButton
from sheets.adventures.reader.context import Found
from sheets.adventures.reader.headings import WANDERING
from sheets.adventures.reader.keys import KEY, PLACE_WORD, comparable, labels_within, slug
from sheets.adventures.reader.model import Exit
from sheets.adventures.reader.plain import Plain
from sheets.adventures.reader.words import singular

_KEY = re.compile(rf"(?<![\w.,/+−–-])(?:{KEY})(?![\w%°′″/+]|['’\"”](?!s)|[.,]\d|[-–]\w)")
_DIRECTION = (
    r"(?:(?:north|south)(?:-?(?:east|west))?|east|west|up|down|left|right|ahead|"
    r"(?-i:[NS][EW]?|[EW]))"
)
_WAY = (
    r"(?:doors?|doorways?|passage(?:way)?s?|corridors?|hall(?:way)?s?|stair(?:s|case|way|well)?"
    r"|steps"
    r"|tunnels?|exits?|arch(?:es|ways?)?|hatch|trapdoor|ladder|shaft|chute|gate|portcullis|path"
    r"|trail"
    r"|road|bridge|ramp|crawlway|crawlspace|portal|opening|slide)"
)
_GOES = (
    r"(?:lead|open|connect|descend|ascend|climb|drop|continu|proceed|go|run|head|slop|exit|return"
    r"|teleport|empt|emerg|wind|fall)(?:e|es|s|ing|ies)?"
)
_TRAVEL = re.compile(
    rf"\b(?:{_WAY}|{_GOES}|way (?:back|to|on|down|up)|{_DIRECTION}:? ?(?:to |\(|$))(?!\w)|→|->",
    re.I,
)
_NAMED = re.compile(rf"(?:\b{PLACE_WORD}s? #?|(?<!\w)#|(?:→|->) ?)$")
_TOWARDS = re.compile(
    rf"\b(?:to|into|onto|towards?|from)(?: the)?:? \(?$|\b{_DIRECTION}(?::| [-–—]|) \(?$", re.I
)
_SEE = re.compile(r"\b(?:see|in|at) \(?$", re.I)
_ONLY_MENTIONED = re.compile(
    rf"\b(?:see\b[\w ,]{{0,25}}|(?:in|at|from|between|key to|than|as|like|of|for)(?: the)? "
    rf"(?:{PLACE_WORD}s? )?)\(?$",
    re.I,
)
_LISTED = re.compile(r"\)?(?: \([\w ,]{1,20}\))?(?:,? (?:and|or)|,|;| &) (?:to )?\(?")
_ENDS = re.compile(
    r" ?(?:[.,;:!?)|(→]|$|\n|[-–—] )| (?:and|or|via|by|through|if|when|but|which|where|with|is"
    rf"|at|on|in|behind|below|above|beyond|from|{_DIRECTION}|to the)\b",
    re.I,
)
_A_NUMBER = re.compile(
    r"\b(?:up to(?<!\w{3} up to)|\d+ to|equal to|(?:reduc|increas|set|ris|rais|lower|count"
    r"|turn)\w*(?: \w+){0,2} to|(?:hp|STR|DEX|CON|WIL|strength|dexterity|speed|morale|score"
    r"|points)\b[\w ]{0,12} to) $",
    re.I,
)
_EXITS_LINE = re.compile(
    r"\W{0,6}(?:exits?|doors?|connections?|connects to|leads to|ways out)\b[^.]{0,8}:", re.I
)
_SECRET = re.compile(
    r"(?<!not )\b(?:secret|hidden|concealed|illusory|disguised|hides|conceals)\b", re.I
)
_OUTSIDE = re.compile(
    rf"\b(?:{_GOES}|{_WAY}|{_DIRECTION}:?)(?: (?:back|up|down|out|{_DIRECTION})){{0,2}} (?:"
    r"(?:to )?(?:the )?outside(?=[.,;)\n]|$| \()|outdoors|to the surface"
    r"|out of the (?:dungeon|caves?|tomb|tower))",
    re.I,
)
_BY_NAME = re.compile(r"\b(?:to|into|[Ss]ee) (?:the )?(?=[A-Z])")
_NAME = re.compile(r"[\w’'-]+(?: [\w’'-]+){0,5}")
_ROLL_ON = re.compile(
    r"\b(?:roll\w*|check)\b[\w ]{0,20}? (?:on|for) (?:the |an? )?|\b(?:see|consult|use) (?:the )?",
    re.I,
)


class Places:
    def __init__(self) -> None:
        self._labels: dict[tuple[int, str], str] = {}
        self._names: dict[str, str | None] = {}
        self._anchors: dict[str, str] = {}
        self.names: dict[str, str] = {}

    def add(self, key: str, label: str, name: str, run: int = 1) -> None:
        for one in labels_within(label) if label else []:
            self._labels.setdefault((run, comparable(one)), key)
        self._labels.setdefault((0, comparable(key)), key)
        short = slug(name).removeprefix("the-")
        self._names[short] = None if short in self._names else key
        self._anchors.setdefault(slug(f"{label} {name}"), key)
        self.names[key] = name

    def labelled(self, label: str, run: int) -> str | None:
        label = comparable(label)
        return self._labels.get((run, label)) or self._labels.get((0, label))

    def named(self, name: str) -> str | None:
        return self._names.get(slug(name).removeprefix("the-")) or self._anchors.get(slug(name))


def find_places(plain: Plain, places: Places, here: str, run: int) -> Iterator[Found]:
    text, last = plain.text, None
    for found in _KEY.finditer(text):
        if not (key := places.labelled(found[0], run)):
            continue
        start, end = found.span()
        before = plain.before(start)
        near = before[-40:]
        named = _NAMED.search(near)
        follows = last is not None and bool(_LISTED.fullmatch(text, last, start))
        if not (
            named
            or (follows and _ENDS.match(text, end))
            or _is_reference(plain, found, before, places.names[key])
        ):
            continue
        last = end
        if named and named[0][0].isalpha():
            start -= len(named[0])
        if key != here:
            yield Found(start, end, place_button(plain, start, end, key))
    for lead in _BY_NAME.finditer(text):
        words = name[0].split() if (name := _NAME.match(text, lead.end())) else []
        for length in range(len(words), 0, -1):
            end = lead.end() + len(" ".join(words[:length]))
            if (key := places.named(text[lead.end() : end])) and key != here:
                numbered = re.match(
                    rf" \(?(?:{PLACE_WORD} )?\w?\d|[’']s| [A-Z]", text[end : end + 14]
                )
                if not numbered:
                    yield Found(lead.end(), end, place_button(plain, lead.end(), end, key))
                break


def _is_reference(plain: Plain, found: re.Match[str], before: str, name: str) -> bool:
    text, (start, end), near = plain.text, found.span(), before[-40:]
    if not before.strip("-*+ ") and not plain.is_bold(start, end):
        return False
    if found[0][0].isalpha():
        return not re.fullmatch(r"D(?:4|6|8|10|12|20)", found[0]) or bool(_TOWARDS.search(near))
    if name and slug(text[end : end + len(name) + 3]).startswith(slug(name)) and near.strip():
        return True
    if not _ENDS.match(text, end) or _A_NUMBER.search(near):
        return False
    in_brackets = near.endswith("(") and text[end : end + 1] == ")"
    if plain.is_bold(start, end):
        return in_brackets or bool(
            _TOWARDS.search(near)
            or _SEE.search(near)
            or re.search(r"(?:between|,) $", near)
            or _TRAVEL.search(before)
        )
    if _EXITS_LINE.match(plain.line_before(start)) or re.search(r"\b[Ss]ee $", near):
        return True
    if in_brackets:
        after_name = name and slug(near).endswith(slug(name).removeprefix("the-"))
        return bool(
            after_name
            or re.search(rf"\b(?:{_GOES}\b.*\b(?:to|into)\b.*|{_DIRECTION}) \($", before, re.I)
        )
    return bool(
        (
            _TOWARDS.search(near)
            and _TRAVEL.search(before[: -2 if near.endswith("to ") else None] + " ")
        )
        or re.search(rf"\b{_DIRECTION}(?: to|:) $", near, re.I)
    )


def place_button(plain: Plain, start: int, end: int, key: str) -> PlaceButton:
    before, line = plain.before(start), plain.line_before(start)
    goes = _TRAVEL.search(before) or _EXITS_LINE.match(line)
    mentioned = _ONLY_MENTIONED.search(before[-50:])
    if mentioned and re.search(r"\b(?:drop|emerg|com(?:es?|ing) out|end|arriv)\w*\b", before):
        mentioned = None
    is_exit = bool(goes and not mentioned) and not re.search(
        r"\bkey\b|\bflees?\b|\bretreats?\b", before
    )
    return PlaceButton(key=key, is_exit=is_exit, secret=is_exit and _is_secret(plain, start, end))


def _is_secret(plain: Plain, start: int, end: int) -> bool:
    """By the words since the way before it, so that one secret door does not hide them all."""
    before = plain.before(start)
    ways = re.split(r";|(?<=\d)\)?(?: \([^()]{0,30}\))?(?:,| and) ", before)
    clause = (
        ways[-1]
        if _TRAVEL.search(ways[-1]) or len(ways) == 1 or ";" in before or "(" in before
        else before
    )
    if len(ways) > 1 and not clause.strip():
        clause = ""
    after = re.match(
        r"\)?,? ?(?:\([^()]{0,40}|(?:via|by|through|behind|is) [^,;.]{0,40})", plain.after(end)
    )
    if _SECRET.search(clause) or (after and _SECRET.search(after[0])):
        return True
    # "A trap door is concealed here. It leads to 4", or "Secret door: …"
    earlier = plain.line_before(start - len(before))
    previous = plain.before(start - len(before) - 1) if earlier.strip() else ""
    hidden_way = _SECRET.search(previous) and re.search(rf"\b{_WAY}\b", previous, re.I)
    carries_on = re.match(
        r" *(?:It|This|Behind it|Beyond|(?:[\w-]+ ){0,2}(?:steps|stairs))\b", before, re.I
    )
    return bool(hidden_way and carries_on and len(ways) == 1 and not _KEY.search(previous))


def ways_outside(plain: Plain) -> list[Exit]:
    found = _OUTSIDE.finditer(plain.text)
    return [Exit(None, _is_secret(plain, one.end() - 1, one.end())) for one in found]


class Tables:
    def __init__(self, names: Mapping[str, str], wandering: str | None) -> None:
        self.wandering = wandering
        self._ids = {_table_name(name): table for table, name in reversed(list(names.items()))}
        firsts = Counter(name.partition(" ")[0] for name in self._ids)
        self._by_first_word = {
            first: table
            for name, table in self._ids.items()
            if firsts[first := name.partition(" ")[0]] == 1
        }

    def __bool__(self) -> bool:
        return bool(self._ids)

    def named(self, words: str) -> str | None:
        name = _table_name(words)
        if table := self._ids.get(name):
            return table
        means_wandering = re.fullmatch(
            r"wandering(?: monster| encounter)?|(?:random )?encounter", name
        )
        if means_wandering and WANDERING.search(words) and self.wandering:
            return self.wandering
        return self._by_first_word.get(name) if words[:1].isupper() else None


def _table_name(words: str) -> str:
    parts = [singular(word) for word in re.findall(r"[^\W_]+", words.casefold())]
    return " ".join(part for part in parts if part not in ("the", "table", "chart"))


def find_tables(plain: Plain, tables: Tables) -> Iterator[Found]:
    text = plain.text
    for lead in _ROLL_ON.finditer(text) if tables else ():
        words = name[0].split() if (name := _NAME.match(text, lead.end())) else []
        for length in range(len(words), 0, -1):
            name_words = " ".join(words[:length])
            if words[length - 1].lower() != "the" and (table := tables.named(name_words)):
                rolls = lead[0].lower().startswith(("roll", "check"))
                named = name_words[0].isupper() and not _KEY.match(name_words)
                if rolls or named or name_words.endswith("table"):
                    yield Found(lead.end(), lead.end() + len(name_words), TableButton(table=table))
                break
