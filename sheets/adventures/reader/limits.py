"""How much is read, and the characters that it may be made of."""

import re

from sheets.random_tables.reader.problems import TooLong, gettext_noop

MAX_BYTES = 1_000_000
MAX_PLACES = 500

_LINE_END = re.compile("\r\n?|[\x0b\x85\u2028\u2029]")
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f\ufeff\u200b\u2060\ue000-\ue002\ud800-\udfff]")
_SOFT_HYPHEN = re.compile("\u00ad\n?")
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\uf0b7": "•"}
_LIGATURE = re.compile(f"[{''.join(_LIGATURES)}]")


def check_length(text: str) -> None:
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        raise TooLong(gettext_noop("An adventure can have 1 MB of text at most. Split it in two."))


def check_places(count: int) -> None:
    if count > MAX_PLACES:
        raise TooLong(
            gettext_noop("An adventure can have %(limit)s places at most, and this has %(count)s."),
            limit=MAX_PLACES,
            count=f"{count:,}",
        )


def cleaned(text: str) -> str:
    """With one kind of line end, and without what a PDF or an editor hides between letters."""
    text = _UNSEEN.sub("", _LINE_END.sub("\n", text).replace("\f", "\n"))
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # which a web page puts even after a heading's #
    return _LIGATURE.sub(lambda found: _LIGATURES[found[0]], _SOFT_HYPHEN.sub("", text))
