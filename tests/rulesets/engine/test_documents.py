import json
from dataclasses import replace

import pytest

from rulesets.d20_basic import ruleset
from rulesets.engine import Malformed, Upgrade
from rulesets.engine.documents import TABLE, NewerData, load_game, save_game
from rulesets.engine.integrity import check_references
from tests.rulesets.d20_tables import fight


@pytest.fixture
def table():
    """With a fight, a timed condition and a roll that waits."""
    table = fight("CAB", real_dice=["p1"])
    table.do("add-condition", "B", name="dazed", until="A")
    table.do("check", "A", by="p1", ability="str")
    return table


def edited(table, key, **changes):
    image = table.snapshot.image
    return {**image, key: json.dumps(json.loads(image[key]) | changes)}


def test_an_image_restores_the_game_whatever_order_it_is_stored_in(table):
    image = dict(sorted(table.snapshot.image.items()))
    game = load_game(ruleset, image, table.game.seats.values())
    check_references(ruleset, game)
    assert (game, list(game.characters)) == (table.game, ["C", "A", "B"])


def test_each_document_carries_its_ruleset_and_versions(table):
    for text in table.snapshot.image.values():
        stamp = {"ruleset": "d20-basic", "version": 1, "rules_version": ruleset.version}
        assert stamp.items() <= json.loads(text).items()


@pytest.mark.parametrize("key", [TABLE, "A"])
@pytest.mark.parametrize("field", ["version", "rules_version"])
def test_data_from_a_newer_version_says_so(table, key, field):
    with pytest.raises(NewerData, match="Update gmtools"):
        load_game(ruleset, edited(table, key, **{field: 99}), [])


@pytest.mark.parametrize(
    "changes", [{"ruleset": "card-rpg"}, {"version": "one"}, {"version": 0}, {"data": []}, {"x": 1}]
)
def test_a_damaged_document_is_refused(table, changes):
    with pytest.raises(Malformed):
        load_game(ruleset, edited(table, "A", **changes), [])


def test_upgrades_run_in_order_from_the_documents_own_version_and_only_once(table):
    newer = replace(
        ruleset,
        upgrades=[
            *ruleset.upgrades,
            Upgrade(sheet=lambda data: data | {"sp": data["sp"] + 1}),
            Upgrade(
                sheet=lambda data: data | {"sp": data["sp"] * 2},
                table=lambda fields: fields | {"options": {"ties_hit": False}},
            ),
        ],
    )
    game = load_game(newer, edited(table, "A", rules_version=ruleset.version + 1), [])
    again = load_game(newer, save_game(newer, game), [])
    for one in (game, again):
        assert [one.characters[key].data.sp for key in "AB"] == [100, 102]
        assert not one.options.ties_hit


@pytest.mark.parametrize(
    "damage",
    [
        lambda game: game.characters.pop("C"),
        lambda game: game.fight.order.append("A"),
        lambda game: game.fight.ranks.clear(),
        lambda game: setattr(game.fight, "cursor", "nobody"),
        lambda game: game.suspended.clear(),
        lambda game: game.prompts.clear(),
        lambda game: game.prompts[0].private.update(positions=[7]),
        lambda game: game.prompts[0].data.clear(),
        lambda game: setattr(game.prompts[0], "kind", "riddle"),
    ],
)
def test_a_game_that_names_what_is_not_there_is_refused(table, damage):
    game = load_game(ruleset, table.snapshot.image, [])
    damage(game)
    with pytest.raises(Malformed):
        check_references(ruleset, game)
