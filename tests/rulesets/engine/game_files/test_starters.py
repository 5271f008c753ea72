import pytest

from rulesets.engine import Dice, conversion
from rulesets.engine.conformance import assert_conforms
from rulesets.engine.foreign import Check, Harm, Treasure
from rulesets.engine.game_files import STARTERS, compile_game, starter
from rulesets.engine.stat_blocks import find_stat_blocks
from rulesets.engine.testing import MemoryTable

OGRE = "Ogre: AC 5 [14], HD 4+1 (19hp), Att 1 × club (1d10), THAC0 15 [+4], MV 90’ (30’), ML 10"


@pytest.fixture(params=STARTERS)
def game(request):
    return compile_game(starter(request.param), "mine")


def test_it_is_short_and_conforms(game):
    assert len(game.text.splitlines()) <= 150
    assert_conforms(game, games=1, moves=40)


@pytest.mark.soak
def test_it_conforms_in_long_play(game):
    assert_conforms(game, seed=1)


def test_a_game_with_fights_has_forecasts(game):
    assert game.fights is None or game.fights.tactics is not None


def test_it_runs_another_games_monster_trap_and_treasure(game):
    (block,) = find_stat_blocks(OGRE)
    ogre = conversion.convert_foe(game, block).file.character
    assert ogre.things[0].use.damage
    table = MemoryTable(game)
    hero = table.add("Ann", game.character_rules.random(Dice(1))[1].model_dump(), owner="p1")
    table.arrange(lambda play: conversion.call_check(play, Check("save vs poison", None, "poison")))
    assert table.answer(by="p1")[0].kind == "check"
    before = table.view().characters[hero].meter[0]
    trap = Harm("3d6 damage", "3d6", "bx")
    table.arrange(lambda play: conversion.deal_harm(play, trap, [play.game.characters[hero]]))
    assert table.view().characters[hero].meter[0] < before
    loot = conversion.convert_treasure(game, Treasure("300 gp", {"gp": 300}))
    assert loot.money > 0 or loot.things[0].quantity == 300
