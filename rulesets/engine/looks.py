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


def percent(chance: Fraction | float, places: int = 0) -> str:
    """Rounded to so many decimal places, but never to a certainty that is not one."""
    step = 10**places
    whole = 100 * step
    if isinstance(chance, Fraction):  # whose own arithmetic is slow, for a sheet of dozens
        rounded = (2 * whole * chance.numerator + chance.denominator) // (2 * chance.denominator)
    else:
        rounded = int(chance * whole + 0.5)
    if not places and 0 < rounded < whole:
        return f"{rounded}%"
    if rounded == 0 and chance > 0:
        return f"<{1 / step:g}%"
    if rounded == whole and chance < 1:
        return f">{(whole - 1) / step:g}%"
    return f"{rounded / step:g}%"
