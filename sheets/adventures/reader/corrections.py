"""The GM's corrections. Each takes a text and gives a new one, since that is where they live.

`key` names the place or section to look in. Without it, the text may be any loose text.
"""

import re

from sheets.adventures.reader.buttons import Button, Kind, TableButton
from sheets.adventures.reader.finding import PLAIN
from sheets.adventures.reader.headings import IS_PLACE, IS_PLAIN
from sheets.adventures.reader.keys import key_of
from sheets.adventures.reader.limits import cleaned
from sheets.adventures.reader.model import Known, ReadAloud
from sheets.adventures.reader.outline import Part
from sheets.adventures.reader.plain import Plain, words_in
from sheets.adventures.reader.reading import NOTHING_KNOWN, outlined, read_adventure, read_passage
from sheets.adventures.reader.stretches import QUOTE_MARK
from sheets.random_tables.reader.problems import Unreadable, gettext_noop

LONGEST_BUTTON = 300
_CHANGED = gettext_noop("The text has changed since you saw it. Look again.")
_NEEDS = {
    "roll": gettext_noop("Say which dice to roll, such as 2d6."),
    "check": gettext_noop("Say which check it is, such as “DEX 15 or 2d6 damage”."),
    "foes": gettext_noop("Say who the foes are, such as “2 cave trolls”."),
    "loot": gettext_noop("Say what the treasure is, such as “30 sp and a potion”."),
    "table": gettext_noop("Say which table it is, by its name."),
    "place": gettext_noop("Say which place it is, by its key or its name."),
}


def mark_button(
    text: str,
    words: str,
    kind: Kind,
    key: str | None = None,
    meaning: str = "",
    occurrence: int = 0,
    known: Known = NOTHING_KNOWN,
) -> str:
    """`meaning` says what the button does, where its words do not."""
    text, start, end = _find(text, words, key, occurrence)
    if end - start > LONGEST_BUTTON or re.search(r"\n\s*(?:\n|[-*+#] )|\|", text[start:end]):
        raise Unreadable(gettext_noop("A button stands on a few words of one paragraph."))
    meaning = " ".join(re.sub(r'["\\|]', " ", cleaned(meaning)).split())[:LONGEST_BUTTON]
    marked = _linked(text, start, end, f'#{kind} "{meaning}"' if meaning else f"#{kind}")
    before, after = (_by_hand(one, kind, key, known) for one in (text, marked))
    if after < before + (not _links_over(text, start, end)):
        raise Unreadable(_NEEDS[kind])
    return marked


def unmark_button(text: str, button: Button) -> str:
    """`button` is one that was read from this very text."""
    text = cleaned(text)
    if isinstance(button, TableButton) and button.start == button.end:
        line = text.rfind("\n", 0, button.start) + 1
        if line < button.start:
            return f"{text[:line]}{text[line : button.start]}{IS_PLAIN}{text[button.start :]}"
        return f"{text[:line]}{IS_PLAIN}\n{text[line:]}"
    if button.start == button.end:
        raise Unreadable(
            gettext_noop("This button comes from a stat block. Edit the text instead.")
        )
    if button.end > len(text) or words_in(text[button.start : button.end]) != words_in(button.text):
        raise Unreadable(_CHANGED)
    return _linked(text, button.start, button.end, f"#{PLAIN}")


def mark_read_aloud(text: str, words: str, key: str | None = None, occurrence: int = 0) -> str:
    """The words become a quotation of their own."""
    text, start, end = _find(text, words, key, occurrence)
    start, end = _with_emphasis(text, start, end)
    end += len(re.match(r"[.!?…]*[\"”’]?", text[end : end + 5])[0])  # type: ignore[index]
    above = re.sub(r"(?:^|\n) *(?:[-*+>]|\d+\.) *\Z", "", text[:start]).rstrip()
    above = above.removesuffix(IS_PLAIN).rstrip()
    quoted = "\n".join(
        f"> {line}".rstrip() for line in QUOTE_MARK.sub("", text[start:end]).split("\n")
    )
    return f"{above}\n\n{quoted}\n\n{text[end:].lstrip()}".lstrip("\n")


def unmark_read_aloud(text: str, passage: ReadAloud) -> str:
    text = cleaned(text)
    words = text[passage.start : passage.end]
    if words_in(passage.text)[:20] not in words_in(QUOTE_MARK.sub("", words)):
        raise Unreadable(_CHANGED)
    return f"{text[: passage.start]}{IS_PLAIN}\n{text[passage.start :]}"


def mark_place(text: str, words: str, key: str | None = None, occurrence: int = 0) -> str:
    """A new place starts at these words, which are its heading."""
    text, outline, _stats = outlined(text)
    wanted = words_in(words)
    within = _part(text, key)[1] if key else Part("", "", 0, 0, len(text))
    for heading in outline.headings:
        if within.start <= heading.start < within.end and wanted == heading.words:
            markup = heading.markup.replace(IS_PLAIN, "").replace(IS_PLACE, "").strip()
            line = f"{'#' * heading.level} {markup} {IS_PLACE}\n"
            return _checked(text[: heading.start] + line + text[heading.end :])
    text, start, end = _find(text, words, key, occurrence)
    start, end = _with_emphasis(text, start, end)
    starts = {part.start for part in outline.parts if part.label is not None}
    level = next((one.level for one in outline.headings if one.start in starts), 2)
    above = re.sub(r"(?:^|\n) *(?:[-*+>]|#+) *\Z", "", text[:start]).rstrip()
    line = f"{'#' * level} {wanted.rstrip('.:')} {IS_PLACE}"
    return _checked(f"{above}\n\n{line}\n{text[end:].lstrip('.: ')}".lstrip("\n"))


def unmark_place(text: str, key: str) -> str:
    """Its heading stays, and no longer opens a place."""
    text, part = _part(text, key)
    if part.label is None or part.start == part.body:
        raise Unreadable(gettext_noop("That is not a place with a heading of its own."))
    line, newline, under = text[part.start : part.body].partition("\n")
    line = f"{line.replace(IS_PLACE, '').rstrip()} {IS_PLAIN}"
    return text[: part.start] + line + newline + under + text[part.body :]


def replace_place(text: str, key: str, body: str, name: str | None = None) -> str:
    """Gives a place, or any other section, new text under its heading, and perhaps a new name."""
    text, part = _part(text, key)
    heading = text[part.start : part.body].rstrip("\n")
    if name is not None and heading and (name := " ".join(name.split())) != part.name:
        marks = (
            found[0] if (found := re.match(r" *#+", heading)) else "#" if "==" in heading else "##"
        )
        numbered = key_of(words_in(heading.partition("\n")[0]).lstrip("# "))
        label = f"{numbered.label}. " if part.label and numbered else ""
        comment = "".join(f" {one}" for one in (IS_PLACE, IS_PLAIN) if one in heading)
        heading = f"{marks} {label}{name}{comment}"
    new = "\n".join(filter(None, [heading, cleaned(body).strip("\n")]))
    rest = text[part.end :]
    above = text[: part.start]
    above += "\n" * bool(above and not above.endswith("\n"))
    return _checked(above + new + ("\n\n" + rest if rest else "\n"))


def _checked(text: str) -> str:
    return outlined(text)[0]


def _part(text: str, key: str) -> tuple[str, Part]:
    text, outline, _stats = outlined(text)
    for part in outline.parts:
        if part.key == key:
            return text, part
    raise Unreadable(gettext_noop("There is no place with the key “%(key)s”."), key=key)


def _find(text: str, words: str, key: str | None, occurrence: int) -> tuple[str, int, int]:
    """By the words as they are shown, which lack their Markdown."""
    if key is None:
        plain = Plain(text := cleaned(text))
    else:
        text, part = _part(text, key)
        plain = Plain(text, part.body, part.end)
    if not (wanted := Plain(cleaned(words)).text.split()):
        raise Unreadable(gettext_noop("Choose some words of the text first."))
    pattern = r"(?:\s+(?:[-*+>] )?)".join(map(re.escape, wanted))
    whole_words = list(re.finditer(rf"(?<!\w){pattern}(?!\w)", plain.text))
    found = whole_words or list(re.finditer(pattern, plain.text, re.I))
    if not 0 <= occurrence < len(found):
        sentence = gettext_noop("The text does not have the words “%(words)s”.")
        raise Unreadable(sentence, words=" ".join(wanted)[:80])
    return text, *plain.span(*found[occurrence].span())


def _with_emphasis(text: str, start: int, end: int) -> tuple[int, int]:
    """Takes in the stars on either side, so that none is left without its partner."""
    while start and text[start - 1] in "*_":
        start -= 1
    while text[end : end + 1] in ("*", "_"):
        end += 1
    return start, end


def _links_over(text: str, start: int, end: int) -> list[tuple[int, int, tuple[int, int]]]:
    near = Plain(text, max(0, start - 1500), min(len(text), end + 1500))
    return [link[:3] for link in near.links if link.start < end and start < link.end]


def _linked(text: str, start: int, end: int, address: str) -> str:
    """Links cannot nest, so this one takes the place of any that it touches."""
    links = _links_over(text, start, end)
    start, end = min([start, *(one[0] for one in links)]), max([end, *(one[1] for one in links)])
    words = text[start:end]
    for first, last, (left, right) in reversed(links):
        words = words[: first - start] + text[left:right] + words[last - start :]
    words = words.replace("[", "(").replace("]", ")")
    # Stars whose partners stand outside the words stay outside too.
    odd = "".join(mark for mark in ("**", "__") if words.count(mark) % 2)
    for mark in ("**", "__"):
        words = words.replace(mark, "") if mark in odd else words
    if words.replace("**", "").count("*") % 2 and not re.search(r"\d ?\* ?\d", words):
        words, odd = words.replace("*", ""), odd + "*"
    closes = odd and text[text.rfind("\n", 0, start) + 1 : start].count(odd) % 2
    link = f"[{words}]({address})"
    return text[:start] + (link + odd if closes else odd + link) + text[end:]


def _by_hand(text: str, kind: Kind, key: str | None, known: Known) -> int:
    if key is None:
        buttons = [*read_passage(text, known).all_buttons()]
        if kind in ("place", "table") and text.strip():  # it may be a whole adventure
            buttons += read_adventure(text, known).buttons.values()
    else:
        buttons = list(read_adventure(text, known).buttons.values())
    return sum(one.by_hand and one.kind == kind for one in buttons)
