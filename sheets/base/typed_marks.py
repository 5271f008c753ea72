"""What stars and brackets mean wherever people type them: on cards and in Markdown."""

import re

BOX, TICKED_BOX = "☐", "☑"

# Chinese, Japanese, Korean and Thai put emphasis between letters, with no space beside it.
_LETTER = r"[^\W_\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\ud7af\uf900-\ufaff]"
_TIMES = re.compile(rf"(?:(?<={_LETTER})|(?<=[)\]%]))\*(?={_LETTER}|[(\[])|(?<=\d)\*\*(?=\d)")
_LEADING_BOXES = re.compile(r"(?:\[[ xX]?\] *)+")


def multiplying_stars(text: str, at: int) -> int:
    """How many stars at this place are arithmetic, as in `1d6*2`, and so no emphasis."""
    return len(found[0]) if (found := _TIMES.match(text, at)) else 0


def with_boxes(text: str, starts_line: bool) -> str:
    """`[ ]` is a box anywhere. Further along a line, `[x]` and `[]` are more likely to be words."""
    if starts_line and (leading := _LEADING_BOXES.match(text)):
        boxes = re.sub(r"\[[xX]\]", TICKED_BOX, leading[0]).replace("[]", BOX)
        text = boxes + text[leading.end() :]
    return text.replace("[ ]", BOX)
