import re

import pytest

from rulesets.engine.dice import Dice
from rulesets.engine.notation import DiceError, parse
from rulesets.engine.odds import distribution

REFUSED = {
    "cs>=4": ["5d6>4", "5d6>=4", "{3d6,d8} > 4"],
    "ro1 (reroll once) or rr1": ["2d6r1", "2d6r"],
    "!>=5 or !>=6": ["d6!>5"],
    "two ways": ["d6ro<2", "3d6x-1", "5d6cf<=2", "4d6kh3ro1", "d6!ro1"],
    "needs a face": ["5d6cs", "d6ro", "d6e"],
    "second": ["d6ro1ro2", "4d6kh3kl1", "d6!e5"],
    "inside the braces": ["{d6!}ro1", "{d20+5}min10", "{2d6,2d6}!"],
    "single di": ["2d6 adv", "{2d6+1}kh", "{4d6kh3+d8}kh", "{d6*2}kh", "d20 adv dis"],
    "only marks a critical": ["1d20cs>19+5", "2d20kh1cs>=19+5", "d20 adv cs20", "d10!cs>=8"],
    "write {1d20}cs>19 to count": ["1d20cs>19+5"],
    "write 5d10*10 to multiply, or 5d10!10 to explode": ["5d10x10", "5D10X10+1", "5W10x10"],
    "to explode on each": ["1d4x2", "d%x10", "d6ro1x6", "2d6max3x2", "d8+d6x5"],
    "write dice with a d": ["6k4", "k20"],
    "right after its die": ["d20+d20 adv", "5 adv"],
    "put + before it": ["2d6d8"],
    "join terms": ["2d6 d8", "2 d6", "d20 5", "2(d6)", "4d6kh 3"],
    "“sword”": ["2d6sword"],
    "Cannot read": ["2d6²", "٢d٦", "d20+str", "4d6khh", "2d6_", "d", "2d6[a]kh", "🎲"],
    "not dice notation": ["d20 plus five", "2d6 fire + 3", "d20 adva", "d20§", "d20 at advantage"],
    "whole numbers": ["d6*1.5", "1,000"],
    "whole number of 1 or more": ["d6//0", "floor(d6/d6)", "d6//-2"],
    "floor(2d6/2)": ["d6/2", "floor(d6)", "floor(d6/2+1)"],
    "pair up": ["(d6", "d6)", "{d6", "d6 [axe"],
    "stops too soon": ["d6+", "d6*"],
    "nothing to roll": ["", "  ", "/gmr", "# hello", "[axe]"],
    "not a command": ["/gmrol d20", "/w gm d20", "/blindroll d20", "/gmrd20"],
    "start with /gmroll": ["d20 /gmr", "d20 gmroll", "gmr d20", "d20 in secret", "/r /gmr d20"],
    "put a space": ["d20+5adv"],
    "U+": ["d\u200b6", "d6 # \0", "d6 # \ud800", "d6\x1b[0m"],
    "never end": ["d1!", "d6!>=1", "d6rr<=6", "d1rr1", "dF!>=-1", "d1!!", "{d6,d1}!"],
    "extra dice": ["d10000rr<10000", "1000d6!>=2"],
    "500 characters": ["d6 #" + "x" * 497, "1+" * 500_000],
    "20 levels": ["(" * 21 + "d6" + ")" * 21, "{" * 400],
    "1,000 dice": [
        "1001d6",
        "500d6+501d4",
        "{1000d6,d4}",
        "{1000d6+d4}",
        "501d66",
        "9" * 400 + "d6",
        "9" * 400 + "d6cs>=4",
    ],
    "10,000 sides": ["d10001", "d0", "d" + "9" * 400],
    "too big": ["9" * 400, "d10000*" * 5 + "1", "d6min" + "9" * 99],
}


@pytest.mark.parametrize(
    ("text", "hint"),
    [(text, hint) for hint, texts in REFUSED.items() for text in texts],
    ids=lambda value: ascii(value[:24]),
)
def test_a_refusal_names_its_cause(text, hint):
    with pytest.raises(DiceError, match=re.escape(hint)):
        parse(text)


@pytest.mark.parametrize(
    ("text", "dice"),
    [("d6 #" + "x" * 496, 1), ("(" * 20 + "d6" + ")" * 20, 1), ("1000d10000", 1000)],
    ids=["characters", "brackets", "dice and sides"],
)
def test_a_roll_right_at_a_limit_is_taken(text, dice):
    assert len(parse(text).roll(Dice(1).draw).dice) == dice


@pytest.mark.parametrize(
    ("text", "total"),
    [("1+" * 249 + "1", 250), ("1*" * 249 + "1", 1), ("-" * 497 + "d1", -1)],
    ids=["sum", "product", "signs"],
)
def test_the_longest_chains_do_not_overflow_the_stack(text, total):
    assert parse(text).roll(Dice(1).draw).total == total
    assert distribution(text) == {total: 1}
