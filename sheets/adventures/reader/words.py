"""The English that the finders share: counts, plurals, and words that end a name."""

import re
from importlib.resources import files

from rulesets.engine.notation.prose import find_dice

_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen twenty"
)
COUNTS = {word: number for number, word in enumerate(_NUMBERS.split(), 1)} | {
    **{"half a dozen": 6, "a dozen": 12, "two dozen": 24, "a pair of": 2, "a couple of": 2},
    **{"a trio of": 3, "a single": 1, "a lone": 1, "thirty": 30, "forty": 40, "fifty": 50},
    **{"a hundred": 100, "a": 1, "an": 1},
}
DICE = r"\d{0,3}d\d{1,3}(?: ?[-+−–] ?\d{1,3}(?![\dd]))?(?: ?[x×*] ?\d{1,5}(?:,000)?)?"
COUNT = (
    rf"(?:{DICE}|\d{{1,3}}[-–]\d{{1,3}}|\d{{1,3}}(?:,\d{{3}}){{1,2}}|\d{{1,7}}"
    rf"|{'|'.join(sorted(COUNTS, key=len, reverse=True))})"
)
NOT_AFTER = r"(?<![\w+/’'#$−–-])(?<!\d[.,])"
WORD = re.compile(r" ([^\W\d_][\w’'-]{0,30}|\+\d)")
_PLURALS = {
    **{"men": "man", "women": "woman", "mice": "mouse", "lice": "louse", "geese": "goose"},
    **{"children": "child", "fungi": "fungus", "oxen": "ox", "knives": "knife", "staves": "staff"},
    **{"octopi": "octopus", "larvae": "larva", "cyclopes": "cyclops", "liches": "lich"},
}


def listed(name: str) -> frozenset[str]:
    text = files(__package__).joinpath("word_lists", f"{name}.txt").read_text("utf-8")
    return frozenset(text.split())


STOPS = listed("stops")


def amount_of(words: str) -> str | None:
    """A number, or dice in our notation. Old modules write 2d4 as "2-8"."""
    words = words.lower()
    if words in COUNTS:
        return str(COUNTS[words])
    if (digits := words.replace(",", "")).isdecimal():
        return str(int(digits))
    if between := re.fullmatch(r"(\d+)[-–](\d+)", words):
        low, high = int(between[1]), int(between[2])
        if not 0 < low < high:
            return None
        if high % low == 0 and high // low in (4, 6, 8, 10, 12):
            return f"{low}d{high // low}"
        return f"1d{high - low + 1}" + f"+{low - 1}" * (low > 1)
    return next((found.expression for found in find_dice(words)), None)


def singular(word: str) -> str:
    """It keeps the word's capitals."""
    lower = word.lower()
    if lower in _PLURALS:
        return word[0] + _PLURALS[lower][1:]
    if re.search("(?:s|d|e|h|t|g|r|w)men$", lower):
        return word[:-2] + "an"
    if re.search("(?:[lr]|ie)ves$", lower):
        return word[:-3] + "f"
    if lower.endswith("ies") and not re.search(
        "(?:zomb|pix|nix|brown|kelp|gen|faer|selk)ies", lower
    ):
        return word[:-3] + "y"
    if re.search("(?:ch|sh|ss|[^a]x|[^o]us|mantis|hero)es$", lower):
        return word[:-2]
    return word[:-1] if re.search("[^sui]s$|[dnt][ui]s$(?<!mantis)", lower) else word


def words_after(text: str, at: int, most: int) -> list[re.Match[str]]:
    """The words that follow, as far as they could all be part of one name."""
    found: list[re.Match[str]] = []
    while len(found) < most and (word := WORD.match(text, at)) and word[1].lower() not in STOPS:
        found.append(word)
        at = word.end()
    return found
