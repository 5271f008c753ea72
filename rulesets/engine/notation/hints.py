"""Turns the place where the grammar gave up into a sentence that helps."""

import re

from rulesets.engine.notation.errors import DiceError, quoted
from rulesets.engine.notation.line import LABEL_MARK

DIVISION_HINT = "as in floor(2d6/2) or ceil(2d6/2)."
EXPLODE_OR_TIMES = re.compile(r"(?<=[0-9%f}])x ?-")
EXPLODE_ON_A_FACE_OR_TIMES = re.compile(
    r"(?P<dice>(?<![0-9])[0-9]*d(?P<sides>[0-9]+(?![0-9])|%)(?:max|xo|[a-wyz0-9!<>=])*)"
    r"(?<!ma)x ?(?P<number>[0-9]+)(?![0-9]|d[0-9%f])"
)
COMPARISON = re.compile(r"([<>]=?|=)=? ?(-?[0-9]{1,9})")


def check_for_traps(formula: str) -> None:
    """Refuses what the grammar would read in one way, though it has two."""
    if EXPLODE_OR_TIMES.search(formula):
        raise DiceError("“x-” can be read two ways; write ! to explode or * to multiply.")
    for found in EXPLODE_ON_A_FACE_OR_TIMES.finditer(formula):
        dice, number = found["dice"], int(found["number"])
        if 1 <= number <= int(found["sides"].replace("%", "100")):
            raise DiceError(
                f"{quoted(found[0])} can be read two ways; write {dice}*{number} to multiply, "
                f"or {dice}!{number} to explode on each {number}."
            )


def explain(formula: str, position: int) -> DiceError:
    before, rest = formula[:position], formula[position:]
    if not formula.strip(LABEL_MARK + " "):
        return DiceError("There is nothing to roll; try 2d6+3.")
    for character in rest:
        if not character.isprintable():
            return DiceError(f"A roll cannot hold the invisible character U+{ord(character):04X}.")
    if comparison := COMPARISON.match(rest):
        sign, number = comparison.groups()
        count = f"cs{sign}{'=' if sign in '<>' else ''}{number}"
        return DiceError(
            f"{quoted(comparison[0])} can be read two ways; "
            f"to count successes, did you mean {count}?"
        )
    if rest.startswith("/"):
        return DiceError(f"Say which way a division rounds, {DIVISION_HINT}")
    for opening, closing in ("()", "{}", "[]"):
        if formula.count(opening) != formula.count(closing):
            return DiceError(f"The brackets {opening} and {closing} do not pair up.")
    if re.search(r"(floor|ceil|round) ?\([^()]*$", before):
        return DiceError(f"Round one division and nothing else, {DIVISION_HINT}")
    if not rest:
        return DiceError("The roll stops too soon; end it with a number or dice, as in 2d6+3.")
    # Back to the start of the word, so that 2d6sword is not blamed on "word".
    word_start = len(before.rstrip("abcdefghijklmnopqrstuvwxyz")) if rest[0].isalpha() else position
    culprit = quoted(formula[word_start:].replace(LABEL_MARK, "[…]"))
    return DiceError(f"Cannot read {culprit}; {_advice(before, formula[word_start:])}.")


def _advice(before: str, rest: str) -> str:
    if rest.startswith(("adv", "dis")):
        return "put a space before it, as in d20+5 adv"
    if re.match(r"k[0-9]", rest) and "d" not in before:
        return "write dice with a d, as in 2d6, or as in 6d10kh4 to keep some"
    if re.match(r"[.,][0-9]", rest):
        return "use whole numbers, with no separators"
    if re.match(r"d ?\(", rest) or (before.endswith(")") and re.match(r"d[0-9]", rest)):
        return "the number of dice and of sides must be plain numbers, as in 3d6"
    if re.match(r"d(?![a-z0-9%])", rest):
        return "a die needs its sides right after the d, as in 2d6"
    if re.match(r"[0-9({]|d[0-9%f]", rest):
        return "join terms with +, - or *, and write dice without spaces, as in 2d6+d8"
    if before.rstrip().endswith((")", LABEL_MARK)):
        return "rules such as kh go right after their dice, as in 4d6kh3 [label]"
    return "write dice as in 2d6+3, labels in [brackets] and comments after #"
