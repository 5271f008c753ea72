"""Splits a typed line into its chat command, formula, labels and comment."""

import re
import unicodedata
from dataclasses import dataclass

from rulesets.engine.notation.errors import DiceError, quoted
from rulesets.engine.notation.limits import MAX_CHARACTERS
from rulesets.engine.notation.modifiers import KIND_OF, KINDS

PUBLIC_COMMANDS = ("/r", "/roll", "/pr", "/publicroll", "!r", "!roll")
SECRET_COMMANDS = ("/gmr", "/gmroll", "/gr")
LABEL_MARK = "§"  # stands where a label stood, so that the grammar can check its place

# Not NFKC, which would turn 2d6² into 2d62.
LOOKALIKES = {code: chr(code - 0xFEE0).lower() for code in range(0xFF01, 0xFF5F)} | {
    ord(typed): plain
    for variants, plain in {"−–—‐‑": "-", "×✕⋅·": "*", "÷": "/", "≥": ">=", "≤": "<="}.items()
    for typed in variants
}
FOLDED = LOOKALIKES | {code: chr(code).lower() for code in range(ord("A"), ord("Z") + 1)}

# German, Swedish and Russian. Not the Polish k, since 6k4 also means "roll six and keep four".
DIE_LETTERS = "wtкдКД"
FOREIGN_DIE = re.compile(rf"(?<![a-wyz])[{DIE_LETTERS}](?=[0-9%])")
COMMAND = re.compile(r"[/!][a-z]+", re.I | re.A)
LABEL_OR_COMMENT = re.compile(r"\[([^\[\]]*)\]|#(.*)")
INLINE_ROLL = re.compile(r"\[\[(.*)\]\]( ?#.*)?")
LOOSE_WORD = re.compile(r"(?<=[^-+*/(,{<>=−×]) ([^\W\d_]{2,})(?![\w(%])")
EDGE = re.compile(rf" (?:with )?({'|'.join(KINDS['edge'])})(?=[ {LABEL_MARK}]*$)")
STRAY_SECRECY = re.compile(r"\b(gmr|gmroll)\b|\b(secret|secretly)\W*$", re.I)
# Words after a roll are a comment, unless they may have been meant to change it.
SOUNDS_LIKE_A_RULE = re.compile(
    r"[\d+*/<>=(){}]|(?<!\w)-|-(?!\w)|\w*vantage|\b(adv|disad|drop|keep|re-?roll|explo[ds]|k[hl])"
    r"|\b(dis|plus|minus|times|twice|double|half|halved|highest|lowest|best|worst|max|min|df)\b"
    r"|\bd%"
)


@dataclass(frozen=True, slots=True)
class Line:
    formula: str
    secret: bool
    edge: str  # a closing "adv" or "dis"
    labels: tuple[str, ...]
    comment: str


def split(typed: str) -> Line:
    if len(typed) > MAX_CHARACTERS:
        raise DiceError(f"A roll can have at most {MAX_CHARACTERS} characters.")
    text = " ".join(typed.split())
    for character in text:
        if unicodedata.category(character) in ("Cc", "Cs"):
            raise DiceError(f"A roll cannot hold the character U+{ord(character):04X}.")
    text, secret = _without_command(text)
    if inline := INLINE_ROLL.fullmatch(text):
        text = inline[1] + (inline[2] or "")
    if LABEL_MARK in LABEL_OR_COMMENT.sub("", text):
        raise DiceError(f"{quoted(LABEL_MARK)} is not dice notation.")
    found = LABEL_OR_COMMENT.findall(text)
    text = LABEL_OR_COMMENT.sub(lambda part: "" if part[1] is None else LABEL_MARK, text)
    if STRAY_SECRECY.search(text):
        raise DiceError("To roll in secret, start with /gmroll, as in /gmroll d20.")
    text, loose_words = _without_loose_words(text.strip())
    formula, edge = FOREIGN_DIE.sub("d", text.translate(FOLDED)), ""
    if closing := EDGE.search(formula):
        formula, edge = formula[: closing.start()] + formula[closing.end() :], closing[1]
    comments = [loose_words, *(comment.strip() for _, comment in found)]
    labels = tuple(label.strip() for label, _ in found if label.strip())
    return Line(formula, secret, edge, labels, " ".join(filter(None, comments)))


def _without_command(text: str) -> tuple[str, bool]:
    command = COMMAND.match(text)
    if not command:
        return text, False
    name = command[0].lower()
    if name not in PUBLIC_COMMANDS + SECRET_COMMANDS:
        raise DiceError(f"{quoted(name)} is not a command here; use /r, or /gmroll for a secret.")
    return text[command.end() :].strip(), name in SECRET_COMMANDS


def _without_loose_words(text: str) -> tuple[str, str]:
    for match in LOOSE_WORD.finditer(text):
        word = match[1].translate(FOLDED)
        rest = text[match.start() :].translate(FOLDED)
        if word in KIND_OF or word in ("df", "xd", "xdf") or EDGE.match(rest):
            continue
        words = " ".join(text[match.start() :].replace(LABEL_MARK, " ").split())
        if SOUNDS_LIKE_A_RULE.search(rest):
            raise DiceError(
                f"{quoted(words)} is not dice notation; write rules as in 4d6dl1+2 or d20 adv, "
                "and put a comment after #."
            )
        return text[: match.start()], words
    return text, ""
