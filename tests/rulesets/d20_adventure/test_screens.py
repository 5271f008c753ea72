import pytest

from rulesets.d20_adventure.screens import SCREENS
from rulesets.engine import percent


def parts(table, seat, name, **look):
    view = table.view(seat)
    return SCREENS.sheet(view, view.characters[name], look)


def share(outcomes):
    return percent(sum(outcomes) / 20)


def test_the_chance_on_a_target_is_the_share_of_faces_that_hit_it(table, add_foe):
    add_foe(challenge=3)
    table.do("edit", "Ansa", level=1)
    for target in parts(table, "gm", "Ansa", modifier="2")["attacks"]["targets"]:
        attacks = [
            table.do("attack", "Ansa", target=target["id"], modifier=2, dice=[face])[0]
            for face in range(1, 21)
        ]
        assert target["odds"]["chance"] == share(event.data["hit"] for event in attacks)


def test_the_chance_on_a_spell_is_the_share_of_faces_that_cast_it(table, add_foe):
    add_foe(challenge=4)
    target = parts(table, "gm", "Berrin")["spells"]["spells"][1]["aims"][1]
    casts = [
        table.do("cast", "Berrin", spell="Ember", target="Bandit", dice=[face])[0]
        for face in range(1, 21)
    ]
    assert target["odds"]["chance"] == share(event.data["success"] for event in casts) == "35%"


def test_a_player_gets_no_chance_against_a_foe_until_its_numbers_are_shown(table, add_foe):
    add_foe(challenge=2)
    table.do("attack", "Bandit", target="Ansa", dice=[20])
    table.do("allow-save")

    def shown():
        view = table.view("p1")
        save = SCREENS.prompt(view, view.prompts[0], {})
        return [parts(table, "p1", "Ansa")["attacks"]["targets"][0]["odds"], save["odds"]]

    assert shown() == [None, None]
    table.do("mark", "Bandit", shown=True)
    assert shown() == [{"number": 11, "chance": "50%"}] * 2


@pytest.mark.parametrize(
    ("look", "left"), [("1 4 4", 2), ("", 0), ("9 9 9", 0), ("0 1 1", 0), ("a b c", 0), ("1 2", 0)]
)
def test_points_taken_off_wait_to_be_placed_and_a_senseless_draft_is_ignored(table, look, left):
    (event,) = table.do("create-character", by="p1", name="Kit", method="bespoke")
    assert parts(table, "p1", event.characters[0], points=look)["finish"]["left"] == left


def test_a_picked_challenge_counts_for_every_spell_that_is_not_cast_at_a_foe(table, add_foe):
    add_foe(challenge=5)
    table.do("edit", "Berrin", magic=7, level=1)
    spells = parts(table, "gm", "Berrin", challenge="5")["spells"]
    assert spells["unfamiliar"][0]["odds"] == {"number": 13, "chance": "40%", "disaster": "15%"}
    ally = spells["spells"][0]["aims"][-1]
    assert (ally["name"], ally["challenge"], ally["odds"]["number"]) == ("Ansa", 5, 11)


def test_a_picked_foe_is_the_first_target_of_an_unknown_spell(table, add_foe):
    add_foe(challenge=5)
    table.do("edit", "Berrin", magic=7, level=1)
    first = parts(table, "gm", "Berrin", challenge="Bandit")["spells"]["unfamiliar"][0]
    assert (first["id"], first["odds"]["number"], first["odds"]["disaster"]) == (
        "Bandit",
        13,
        "15%",
    )
