import re

import pytest

from rulesets.engine import Dice
from rulesets.engine.conformance import surfaces
from rulesets.engine.game_files import MAX_BYTES, STARTERS, GameFileError, compile_game, starter
from rulesets.engine.refusals import TooLarge


def mistakes(text):
    with pytest.raises(GameFileError) as caught:
        compile_game(text, "g")
    return [(one.line, one.text) for one in caught.value.mistakes]


def test_all_mistakes_come_at_once_each_with_its_line():
    found = mistakes(
        '''name = "G"
rules = """
[not] = a heading
"""
[sheet]
might = { strat = "3d6" }
a = { type = "formula", formula = "b + 1" }
b = { type = "formula", formula = "a" }
[rolls.save]
dice = "d20 + mihgt"
[[rolls.save.bands]]
name = "Yes"
[[rolls.save.bands]]
name = "No"
at_most = "3 +"
'''
    )
    assert [line for line, _ in found] == [6, 7, 10, 15]
    for (_, text), words in zip(
        found, ["“start”?", "a needs b", "“might”?", "a number"], strict=True
    ):
        assert words in text


def test_several_lines_that_are_not_toml_are_all_found():
    found = mistakes("name = “G”\n[rolls.a]\ndice = 2d6\n")
    assert [line for line, _ in found] == [1, 3] and all("quotes" in text for _, text in found)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("""sheet.a = { start = "__import__('os')" }""", "Expected a number"),
        ('sheet.a = { start = "9 ** 9" }', "Expected a number"),
        ('sheet.a = { start = "1000d6" }', "at most 30 dice"),
        ('sheet.a = { type = "formula", formula = "d6" }', "no dice"),
        ('sheet.a = { type = "track" }', "to have “max”"),
        ("sheet.copy = {}", "is taken"),
        ('sheet."Hit Points" = {}', "small letters"),
        ('rolls.a = { dice = "30d1000kh15", at_least = 3 }', "too long"),
        ('rolls.a = { dice = "if(d6 > 3, 1, 2)" }', "dice only in"),
        ('buttons.edit = { label = "E" }', "is taken"),
        ('icon = "sowrds"', "“swords”"),
        ("a" + ".a" * 50_000 + " = 1", "few dots"),
        ("a = " + "[" * 50_000, "Expected"),
        ("a = " + "9" * 5000, "Expected"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_says_what_was_expected(line, words):
    ((number, text),) = mistakes(f'name = "G"\n{line}\n')
    assert number == 2 and words in text


def test_the_size_limit():
    text = 'name = "G"\n#'
    assert compile_game(text.ljust(MAX_BYTES, "x"), "g").name == "G"
    with pytest.raises(TooLarge, match="200 KB"):
        compile_game(text.ljust(MAX_BYTES + 1, "x"), "g")


def test_a_file_from_windows_reads_like_any_other():
    text = "\ufeff" + starter("two-d6").replace("\n", "\r\n")
    assert compile_game(text, "g").book.file == compile_game(starter("two-d6"), "g").book.file


def test_a_file_from_a_chat_or_a_web_page_keeps_its_words_and_its_lines():
    text = '```toml\nname\xa0=\xa0"Go\xa0!"\n\xa0\xa0icon = "cog"\n```\n'
    assert compile_game(text, "g").name == compile_game('name = "Go\xa0!"', "g").name
    assert mistakes(text.replace("cog", "?"))[0][0] == 3


PIECES = re.compile(r'"[^"\n]*"|\w+')
ODD = [
    *('""', "0", "-1", "999999999", "[]", "{}", "true", "1.5", '"d1!"', '"(999)d(999)"', '" "'),
    *('"stat"', '"hp_max"', '"target.x"', '"ratings"', '"die"', '"slots"', '"-5"', '"dF"', '"d8"'),
    *('"text"', '"formula"', '"number"', '"track"', '"meter"', '"count"', '"weapon"', "[[1]]"),
]


def fuzz(seeds):
    """A damaged file is refused with a line, or else it makes a game that works."""
    for seed in seeds:
        dice = Dice(seed)
        text = starter(dice.choice(STARTERS))
        for _ in range(dice.d(2)):
            pieces = list(PIECES.finditer(text))
            old = dice.choice(pieces)
            alike = [one[0] for one in pieces if (one[0][0] == '"') == (old[0][0] == '"')]
            new = dice.choice(dice.choice([ODD, alike]))
            text = text[: old.start()] + new + text[old.end() :]
        try:
            game = compile_game(text, "g")
        except GameFileError as error:
            assert error.mistakes, seed
            assert all(1 <= one.line <= text.count("\n") + 1 for one in error.mistakes), seed
        else:
            surfaces.declarations_hold(game)


def test_a_few_damaged_files():
    fuzz(range(15))


@pytest.mark.soak
def test_many_damaged_files():
    fuzz(range(15, 600))
