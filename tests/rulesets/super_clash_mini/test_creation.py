from itertools import product

import pytest

from rulesets.engine import Dice, Malformed, Refusal
from rulesets.engine.files import character_from_document
from rulesets.super_clash_mini import ruleset

POWERS = {"first_power": "Flight", "second_power": "Ice"}


def newest(table):
    return list(table.game.characters.values())[-1]


def from_file(data):
    document = {"format": "gmtools-character", "ruleset": ruleset.id, "name": "A", "data": data}
    return character_from_document(document).character


def test_seven_spreads_are_legal(table):
    legal = []
    for spread in product(range(5), repeat=3):
        try:
            table.do("create-character", name="A", spread="-".join(map(str, spread)), **POWERS)
        except Refusal:
            continue
        sheet = newest(table).data
        assert (sheet.force, sheet.grace, sheet.brain) == spread
        legal.append(sorted(spread))
    assert sorted(legal) == [[1, 2, 3]] * 6 + [[2, 2, 2]]


@pytest.mark.parametrize(
    ("action", "params"), [("create-character", POWERS), ("random-character", {})]
)
def test_a_players_two_powers_wait_for_the_gm_and_are_free(table, action, params):
    table.do(action, by="p1", name="A", **params)
    assert (len(newest(table).data.powers), len(newest(table).data.proposed)) == (0, 2)
    table.do("approve-power")
    assert (len(newest(table).data.powers), newest(table).data.xp) == (2, 0)


def test_away_from_a_gm_powers_count_as_approved(table):
    table.arrange(lambda play: setattr(play.game, "solo", True))
    table.do("create-character", by="p1", name="A", **POWERS)
    assert newest(table).data.powers == ["Flight", "Ice"]


def test_the_two_powers_differ(table):
    with pytest.raises(Refusal, match="two different"):
        table.do("create-character", name="A", first_power="Ice", second_power="ice")


def test_random_heroes_are_legal():
    heroes = [ruleset.characters.random(Dice(seed))[1] for seed in range(60)]
    spreads = {(one.force, one.grace, one.brain) for one in heroes}
    assert len(spreads) == 7
    assert all(sum(spread) == 6 and min(spread) >= 1 for spread in spreads)
    assert all(len(set(one.powers)) == 2 for one in heroes)


def test_a_file_may_have_grown_and_may_leave_fields_out():
    sheet = from_file({"force": 7, "powers": ["A", "B", "C"]}).data
    assert (sheet.force, sheet.grace, sheet.xp, sheet.damage.force) == (7, 2, 0, 0)


@pytest.mark.parametrize(
    "data",
    [{"force": 0}, {"brain": -1}, {"xp": -1}, {"damage": {"grace": 3}}, {"powers": ["A", "a"]}],
)
def test_a_file_with_an_impossible_value_is_refused(data):
    with pytest.raises(Malformed):
        from_file(data)


def test_every_starter_foe_can_enter_and_attack(table):
    assert len(ruleset.characters.foes) >= 12
    for foe in ruleset.characters.foes:
        table.do("add-foes", name=foe.name)
        assert table.do("attack", newest(table).id, target="Volt")[0].rolls[0].dice


def test_a_quick_foe_has_any_stats_and_powers(table):
    table.do("add-foes", name="Titan", stats={"force": 9, "brain": 0, "powers": "Roar, Stomp,"})
    sheet = newest(table).data
    assert (sheet.force, sheet.brain, sheet.powers) == (9, 0, ["Roar", "Stomp"])
