"""Singulars and plurals of foes' names. Every name here is in lower case."""

from collections.abc import Collection
from functools import cache, lru_cache
from typing import Any

# Creatures that inflect does not know.
_BESTIARY = {"cyclops": "cyclopes", "faerie": "faeries", "valkyrie": "valkyries"}
# It takes the last letter off any word that ends in s, but "pegasus" and "basis" are no plurals.
_SINGULAR_ENDINGS = ("ss", "us", "is", *_BESTIARY)


@cache
def _english(classical: bool = False) -> Any:
    import inflect  # it takes a second or two

    english = inflect.engine()
    english.classical(ancient=classical)
    for one, many in _BESTIARY.items():
        english.defnoun(one, many)
    return english


@lru_cache(maxsize=4096)
def _plurals(name: str) -> tuple[str, str]:
    return _english().plural_noun(name), _english(classical=True).plural_noun(name)


def singular(name: str) -> str:
    """One "swarm of rats" of several "swarms of rats"."""
    if name.split(" of ")[0].endswith(_SINGULAR_ENDINGS):
        return name
    return _english().singular_noun(name) or name


def one_of(typed: str, names: Collection[str]) -> str | None:
    """The name that `typed` is, or is the plural of."""
    # Most lines need no more than this, and so never wait for inflect.
    for plain in (typed, typed.removesuffix("s")):
        if plain in names:
            return plain
    if (one := singular(typed)) in names:
        return one
    return next((name for name in names if name[:2] == typed[:2] and typed in _plurals(name)), None)
