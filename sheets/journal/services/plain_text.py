"""Users' words inside Markdown that we write."""

import re

# Marks that work anywhere, then those that work at the start of a line, then bare addresses.
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$@]|^[-+=]|:(?=//)|(?<=www)\.", re.I)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def as_text(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return _LIST_NUMBER.sub(r"\1\\\2", escaped)
