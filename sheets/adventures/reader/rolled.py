"""A table's row whose dice were rolled with it, so that its buttons do not roll them again."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rulesets.engine.notation.prose import find_dice
from sheets.adventures.reader.buttons import Button, CheckButton, RollButton
from sheets.adventures.reader.model import Known, Passage
from sheets.adventures.reader.plain import Edit, edited
from sheets.adventures.reader.reading import read_passage

_AVERAGE = re.compile(r"\d{1,3} \($")  # the 7 of "7 (2d6)"


def read_rolled(text: str, totals: Sequence[int], known: Known, scope: str) -> Passage:
    """`totals` are those of its dice, in order. A monster's or a weapon's dice stay dice."""
    text, edits = text.strip(), []
    passage = read_passage(text, known, scope)
    for dice, total in zip(find_dice(text), totals, strict=False):
        on_it = (one for one in passage.buttons if _acts_on(one, text, dice.start))
        if (button := next(on_it, None)) is None or button.by_hand:
            continue
        start, end = dice.start, dice.end
        if isinstance(button, CheckButton | RollButton) and button.harm:
            known = replace(known, source=button.harm.source)
            if average := _AVERAGE.search(text, 0, start):
                start, end = average.start(), end + 1
            if isinstance(button, RollButton):  # a plain number would not be taken for damage
                meaning = "" if "damage" in button.text else f' "{max(0, total)} damage"'
                edits.append(Edit(button.start, button.start, "["))
                edits.append(Edit(button.end, button.end, f"](#roll{meaning})"))
        edits.append(Edit(start, end, str(max(0, total))))
    return read_passage(edited(text, 0, len(text), edits), known, scope) if edits else passage


def _acts_on(button: Button, text: str, at: int) -> bool:
    """A check's damage may stand a sentence or two after its button."""
    if isinstance(button, CheckButton) and button.harm:
        start = text.find(button.harm.text, button.start)
        if 0 <= start <= at < start + len(button.harm.text):
            return True
    return button.start <= at < button.end
