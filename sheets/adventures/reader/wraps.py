"""Tells a line that ran out of room from one that its writer ended."""

import re

SENTENCE_END = re.compile(r"[.!?…:][\"”’')\]*_]{0,4}$")
LIST_MARK = re.compile(r"\s{0,20}(?:[-*+•●▪■◦►▶‣–] |\d{1,3}(?: ?[-–] ?\d{1,3})?[.):]\s)")
LABEL = re.compile(r"\*\*|__|[A-Z][\w’'.]{0,20}(?: [\w’'.]{1,20}){0,3}:")
_OWN_LINE = re.compile(r"\s{0,20}(?:[#|>]|```|~~~|!\[|<|[-=*_]{3})")
_NEEDS_MORE = re.compile(
    r"(?:\b(?:a|an|the|of|to|and|or|in|on|at|by|with|for|from|is|are|vs\.?|takes?|DC|[Rr]oom"
    r"|[Aa]rea)"
    r"|[,(×])$"
)
_CANNOT_END = re.compile(r"(?:\b(?:a|an|the|of|and)|,)$")
_BROKEN_WORD = re.compile(r"([^\W\d_]{2,30})[-‐]$")
_KEEPS_HYPHEN_AFTER = re.compile(
    r"well|self|half|ill|non|one|two|three|four|five|six|ten|foot|long|iron|blood", re.I
)
_KEEPS_HYPHEN_BEFORE = re.compile(
    r"(?:like|shaped|covered|filled|sized|eyed|headed|handed|deep|wide|high|long|tall|foot|stained"
    r"|bound|lined|eaten|choked|colou?red|looking|smelling)\b"
)
_SHORTEST_WRAPPED = 25
_SURELY_WRAPPED = 60


def runs_on(line: str, following: str, full: int = _SURELY_WRAPPED) -> bool:
    """`full` is a length that only wrapped lines have."""
    line, following = line.rstrip(), following.strip()
    if not line or not following or _OWN_LINE.match(following) or _OWN_LINE.match(line):
        return False
    end = line[-40:]
    if _BROKEN_WORD.search(end) and following[0].isalpha():
        return True
    if len(line) < _SHORTEST_WRAPPED or LIST_MARK.match(following):
        return False
    if _NEEDS_MORE.search(end):
        return True
    if SENTENCE_END.search(end):
        return False
    if following[0].islower():
        return True
    return len(line) >= full and not LABEL.match(following) and not following[0].isdigit()


def surely_runs_on(line: str, following: str) -> bool:
    """Where a wrong guess would tell a secret. The length of the line is no proof."""
    unfinished = following.lstrip()[:1].islower() or _CANNOT_END.search(line.rstrip()[-9:])
    return bool(unfinished) and runs_on(line, following) and not LABEL.match(following)


def seam(line: str, following: str) -> tuple[int, str]:
    """How many characters to take off the line's end, and what joins it to the next."""
    if not (broken := _BROKEN_WORD.search(line[-40:])):
        return 0, " "
    keeps = (
        following[:1].isupper()
        or _KEEPS_HYPHEN_AFTER.fullmatch(broken[1])
        or _KEEPS_HYPHEN_BEFORE.match(following)
    )
    return (0 if keeps else 1), ""
