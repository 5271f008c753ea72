"""The one reader of Markdown, for screen and paper.

A few kilobytes of Markdown can cost seconds and make megabytes. So the parser pays for each step
and each token from an allowance, and a text that overdraws it is shown as it was typed. Steps are
counted, not timed, so that a text looks the same on every machine.
"""

import hashlib
import re
import zlib

import nh3
from django.core.cache.backends.locmem import LocMemCache
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from sheets.base.typed_marks import BOX, TICKED_BOX, multiplying_stars, with_boxes

MOST_STEPS = 60_000
DEEPEST = 40  # below the parser's own limit, past which it drops text in silence
_CHARACTERS_A_STEP = 8
_ADDRESS = re.compile(r"\]\((?=\s*+([^ \n]*))")
_STARS = re.compile(r"\*+|_+|~+")


class _Overdrawn(Exception):
    pass


class _Allowance:
    def __init__(self, text: str) -> None:
        self.left = min(5_000 + 3 * len(text), MOST_STEPS)

    def spend(self, steps: int, depth: int = 0) -> None:
        self.left -= steps
        if self.left < 0 or depth > DEEPEST:
            raise _Overdrawn


class _PaidTokens(list[Token]):
    """A table fills its short rows with cells, all within one step of the parser."""

    def __init__(self, allowance: _Allowance) -> None:
        self.allowance = allowance

    def append(self, token: Token) -> None:
        self.allowance.spend(1)
        super().append(token)


class _PaidLookahead(ParserInline):
    def skipToken(self, state: StateInline) -> None:
        state.env["allowance"].spend(1)
        super().skipToken(state)


def _pay_for_tokens(state: StateCore) -> None:
    state.tokens = _PaidTokens(state.env["allowance"])


def _pay_for_line(state: StateBlock, line: int, _end: int, _silent: bool) -> bool:
    length = state.eMarks[line] - state.bMarks[line]  # each level of nesting reads the line again
    state.env["allowance"].spend(1 + length // 100, state.level)
    return False


def _pay_for_mark(state: StateInline, _silent: bool) -> bool:
    run = _STARS.match(state.src, state.pos)  # each becomes a token
    state.env["allowance"].spend(1 + (len(run[0]) if run else 0), state.level)
    return False


def _times(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "*" or not (stars := multiplying_stars(state.src, state.pos)):
        return False
    if not silent:
        state.pending += "*" * stars
    state.pos += stars
    return True


def _boxes(state: StateCore) -> None:
    for index, block in enumerate(state.tokens):
        if not block.children:
            continue
        starts_line = True
        for token in block.children:
            if token.type == "text":
                token.content = with_boxes(token.content, starts_line)
            starts_line = token.type.endswith("break")
        item = state.tokens[max(index - 2, 0)]
        bulleted = item.type == "list_item_open" and not item.info
        if bulleted and block.children[0].content.startswith((BOX, TICKED_BOX)):
            item.attrSet("class", "task")  # its box stands in for the bullet


def _make_parser() -> MarkdownIt:
    parser = MarkdownIt()
    parser.inline = _PaidLookahead()
    # Raw HTML stays text, and pictures are off: one from another host would track whoever reads it.
    parser.configure("js-default", {"breaks": True}).enable(["table", "strikethrough"])
    parser.disable("image")
    parser.core.ruler.before("block", "pay", _pay_for_tokens)
    looking_ahead = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before("table", "pay", _pay_for_line, {"alt": looking_ahead})
    parser.inline.ruler.before("text", "pay", _pay_for_mark)
    parser.inline.ruler.before("emphasis", "times", _times)
    parser.core.ruler.after("inline", "boxes", _boxes)
    return parser


_PARSER = _make_parser()
_RENDERED = LocMemCache("markdown", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 2_000}})


def parse_markdown(text: str) -> list[Token] | None:
    """None for a text that is too costly to format."""
    allowance = _Allowance(text)
    try:
        # An address is read by a helper that takes no steps, again for each link that it may end.
        for address in _ADDRESS.finditer(text):
            allowance.spend((address.end(1) - address.start(1)) // _CHARACTERS_A_STEP)
        tokens = _PARSER.parse(text, {"allowance": allowance})
        # An address that is defined once is written out at every use.
        for link in (one for block in tokens for one in block.children or () if one.attrs):
            allowance.spend(sum(len(str(part)) for part in link.attrs.values()) // 4)
    except _Overdrawn:
        return None
    return tokens


def render_markdown(text: str) -> SafeString:
    """A text is rendered the first time that this process shows it, and remembered."""
    key = hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
    if (packed := _RENDERED.get(key)) is None:
        html = _as_html(text)
        _RENDERED.set(key, packed := b"" if html is None else zlib.compress(html.encode(), 1))
    if packed:
        return mark_safe(zlib.decompress(packed).decode())
    notice = _("This text has too much formatting, so it is shown as it was typed.")
    return format_html("<p><small>{}</small></p><pre>{}</pre>", notice, text)


def _as_html(text: str) -> str | None:
    if (tokens := parse_markdown(text)) is None:
        return None
    html = _PARSER.renderer.render(tokens, _PARSER.options, {})
    schemes = {"http", "https", "mailto"}
    return nh3.clean(html, url_schemes=schemes, allowed_classes={"li": {"task"}})
