"""The words of a cell without their Markdown, for the log, which shows plain text."""

import html
import re

_MAY_BE_MARKED = re.compile(r"[<&\\\[`*_]")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#[0-9]{2,6});")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
# Each keeps its group "words". Stars inside a word are no emphasis here: 1d6*2 or 1d6*3.
_WRAPPERS = [
    re.compile(r"\[\[(?:[^\[\]|]{1,200}\||/r(?:oll)? )?(?P<words>[^\[\]]{1,200})\]\]"),
    re.compile(r"!?\[(?P<words>[^\[\]]{1,300})\]\((?:[^()]|\([^()]{0,99}\)){0,500}\)"),
    re.compile(r"`(?P<words>[^`]{1,300})`"),
    *(
        re.compile(
            rf"(?<![^\W_])(?<!\\){mark}(?P<words>[^\s{bar}][^{bar}]*)(?<![\s\\]){mark}(?![^\W_])"
        )
        for mark, bar in [(r"\*", "*"), (r"\*\*", "*"), (r"\*", "*"), ("_", "_"), ("__", "_")]
    ),
]


def words_of(markup: str) -> str:
    if not _MAY_BE_MARKED.search(markup):
        return markup
    words = _BREAK.sub(" ", markup)
    for wrapper in _WRAPPERS:
        words = wrapper.sub(r"\g<words>", words)
    words = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _ESCAPE.sub(r"\1", words))
    return " ".join(words.split())
