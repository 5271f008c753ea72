"""Small helpers for building a screen's context."""

from fractions import Fraction

from rulesets.engine.ruleset import Look


def looked_number(look: Look, name: str, default: int = 0, limit: int = 100) -> int:
    """A number that the viewer has picked. A half-typed or absurd one counts as the default."""
    try:
        number = int(look.get(name, ""))
    except ValueError:
        return default
    return number if abs(number) <= limit else default


def _hundredths(chance: Fraction | float) -> int:
    """Without Fraction's arithmetic, which is slow, and a sheet shows dozens of chances."""
    if isinstance(chance, Fraction):
        return (200 * chance.numerator + chance.denominator) // (2 * chance.denominator)
    return int(chance * 100 + 0.5)


def percent(chance: Fraction | float) -> str:
    """Rounded, but never to a certainty that is not one."""
    rounded = _hundredths(chance)
    if rounded == 0 and chance > 0:
        return "<1%"
    return ">99%" if rounded == 100 and chance < 1 else f"{rounded}%"
