"""A number as a spreadsheet shows it: `2` in the format `+0` is "+2". openpyxl does not do this."""

import datetime
import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from openpyxl.utils.datetime import from_excel

_LONGEST_FORMAT = 255  # Excel's own limit
_PIECE = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|e[+-]|y+|m+|d+|h+|s+|.', re.I)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?[0-9]+(?:\.[0-9]+)?)\]")
_COMPARE = {
    **{"<": operator.lt, "<=": operator.le, "=": operator.eq},
    **{">": operator.gt, ">=": operator.ge, "<>": operator.ne},
}
_DATE_PIECE = re.compile(r"[ymdhs]+|\[(h+|m+|s+)\]", re.I)
_DIGITS = ("0", "#", "?")
_ROUNDING = Context(prec=1_000, rounding=ROUND_HALF_UP)

Pieces = tuple[str, ...]


def plain(number: float) -> str:
    return f"{number:.15g}"


def shown(number: float, number_format: str, epoch: datetime.datetime) -> str:
    pieces, signed = _section_for(number, _sections(number_format))
    if any(map(_DATE_PIECE.fullmatch, pieces)):
        return _date(number, pieces, epoch)
    text = _number(Decimal(plain(abs(number))), pieces)
    return ("-" if signed and number < 0 else "") + " ".join(text.split())


@lru_cache(maxsize=256)
def _sections(number_format: str) -> list[Pieces]:
    sections: list[Pieces] = [()]
    for piece in _PIECE.findall(number_format[:_LONGEST_FORMAT] or "General"):
        if piece == ";":
            sections.append(())
        else:
            sections[-1] += (piece,)
    return sections[:3]  # the fourth is for text


def _section_for(number: float, sections: list[Pieces]) -> tuple[Pieces, bool]:
    """The part of the format that applies, and whether a minus sign is ours to add."""
    sections = [section for section in sections if "@" not in section] or [("General",)]
    tests = [next(filter(None, map(_CONDITION.fullmatch, one)), None) for one in sections]
    if any(tests):
        for section, test in zip(sections, tests, strict=True):
            if not test or _COMPARE[test[1]](number, float(test[2])):
                return section, "-" not in section
        return ("General",), True
    if number < 0 and sections[1:]:
        return sections[1], False
    return sections[2 if number == 0 and sections[2:] else 0], True


def _literal(piece: str) -> str:
    match piece[0]:
        case '"' | "\\":
            return piece[1:].removesuffix('"')
        case "[":  # a currency, as in [$€-407], or else a colour or a condition
            return piece[2:-1].partition("-")[0] if piece.startswith("[$") else ""
        case "_" | "*":  # padding
            return " "
    return piece


def _number(number: Decimal, pieces: Pieces) -> str:
    places = [at for at, piece in enumerate(pieces) if piece in _DIGITS]
    if not places:
        general = plain(float(number))
        return "".join(general if one.lower() == "general" else _literal(one) for one in pieces)
    start, end = places[0], places[-1] + 1
    start -= pieces[start - 1 : start] == (".",)
    while pieces[end:] and re.fullmatch("[,/0-9]", pieces[end]):
        end += 1
    number *= 100 ** pieces.count("%")
    before, after = ("".join(map(_literal, part)) for part in (pieces[:start], pieces[end:]))
    return before + _digits(number, pieces[start:end]) + after


def _digits(number: Decimal, pieces: Pieces) -> str:
    pattern = "".join(map(_literal, pieces))
    if fraction := re.fullmatch(r"([#0?]+ +)?[#0?]+/([#?]+|[1-9][0-9]*)", pattern):
        return _fraction(number, bool(fraction[1]), fraction[2])
    if scientific := re.fullmatch(r"(.*)([eE])([+-])([#0]+)", pattern):
        power = number.adjusted() if number else 0
        sign = "-" if power < 0 else scientific[3].strip("-")
        mantissa = _digits(number.scaleb(-power), tuple(scientific[1]))
        return f"{mantissa}{scientific[2]}{sign}{abs(power):0{len(scientific[4])}}"
    while pieces[-1:] == (",",):
        number, pieces = number / 1000, pieces[:-1]
    point = pieces.index(".") if "." in pieces else len(pieces)
    decimals = [piece for piece in pieces[point:] if piece in _DIGITS]
    rounded = number.quantize(Decimal(1).scaleb(-len(decimals)), context=_ROUNDING)
    whole, _point, part = f"{rounded:f}".partition(".")
    part = part.rstrip("0").ljust(decimals.count("0"), "0")
    return _whole(whole.lstrip("0"), pieces[:point]) + (f".{part}" if part else "")


def _whole(digits: str, pieces: Pieces) -> str:
    digits = digits.rjust(pieces.count("0"), "0")
    if "," in pieces:
        return re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", digits)
    text = ""
    for piece in reversed(pieces):  # words may stand between the digits, as in 0"d"0
        if piece in _DIGITS:
            digits, text = digits[:-1], digits[-1:] + text
        else:
            text = _literal(piece) + text
    return digits + text


def _fraction(number: Decimal, mixed: bool, below: str) -> str:
    if below.isdigit():
        denominator = int(below)
        numerator = round(number * denominator)
    else:
        near = Fraction(number).limit_denominator(10 ** len(below) - 1)
        numerator, denominator = near.as_integer_ratio()
    whole, numerator = divmod(numerator, denominator) if mixed else (0, numerator)
    return f"{whole or ''} {numerator}/{denominator}".strip() if numerator else str(whole)


def _date(number: float, pieces: Pieces, epoch: datetime.datetime) -> str:
    moment = from_excel(number, epoch)
    if isinstance(moment, datetime.time):
        moment = datetime.datetime.combine(epoch, moment)
    codes = [piece.lower() for piece in pieces]
    units = [(at, code.strip("[")[0]) for at, code in enumerate(codes) if _DATE_PIECE.match(code)]
    # "m" is the minute after an hour or before a second, and otherwise the month.
    around = zip([(0, ""), *units], units, [*units[1:], (0, "")], strict=False)
    minutes = {at for before, (at, _), after in around if before[1] == "h" or after[1] == "s"}
    hour = (moment.hour - 1) % 12 + 1 if "am/pm" in codes else moment.hour
    names = {"ddd": "%a", "dddd": "%A", "mmm": "%b", "mmmm": "%B", "am/pm": "%p"}
    names |= {"y": "%y", "yy": "%y", "yyy": "%Y", "yyyy": "%Y"}
    counts = {"d": moment.day, "m": moment.month, "h": hour, "s": moment.second}
    text = ""
    for at, (piece, code) in enumerate(zip(pieces, codes, strict=True)):
        if code in names:
            text += moment.strftime(names[code])
        elif not (unit := _DATE_PIECE.fullmatch(code)):
            text += _literal(piece)
        elif elapsed := unit[1]:
            seconds = {"h": 3600, "m": 60, "s": 1}[elapsed[0]]
            text += f"{round(number * 86_400) // seconds:0{len(elapsed)}}"
        else:
            minute = code[0] == "m" and at in minutes
            text += (
                f"{moment.minute if minute else counts.get(code[0], moment.year):0{len(code[:2])}}"
            )
    return text
