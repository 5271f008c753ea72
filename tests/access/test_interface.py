"""The names that people's scripts rely on."""

import pytest

from rulesets.engine.registry import get_ruleset
from tests.cast import Cast, character_file

SHARED = {
    "roll": {"expression", "secret"},
    "damage": {"amount"},
    "heal": {"amount"},
    "start-fight": {"who"},
    "attack": {"target"},
    "answer": {"prompt"},
    **{name: set() for name in ["next-turn", "join-fight", "leave-fight", "end-fight", "edit"]},
}
ACTIONS = {
    "d20-basic": SHARED
    | {"attack": {"target", "weapon", "modifier"}, "buy": {"item"}, "help": {"target"}}
    | {"rest": set(), "level-up": set()},
    "super-clash-mini": SHARED | {"end-issue": set(), "raise-stat": {"stat"}},
    "d20-adventure": SHARED | {"rest": set()},
    "card-rpg": {name: SHARED[name] for name in ["roll", "answer", "edit"]}
    | {"check": {"skill", "target"}, "play-card": {"card"}, "end-scene": set()},
}
SHEETS = {
    "d20-basic": (
        {"scores", "level", "hp", "sp", "items"},
        {"hp", "max_hp", "defense", "initiative", "status"},
    ),
    "super-clash-mini": ({"force", "grace", "brain", "powers", "xp"}, {"status"}),
    "d20-adventure": ({"max_hp", "fighting", "skill", "magic", "level"}, {"hp"}),
    "card-rpg": ({"profession"}, {"hand"}),
}


@pytest.mark.parametrize("ruleset", ACTIONS)
def test_actions_and_their_parameters_keep_their_names(ruleset):
    declared = get_ruleset(ruleset).action_named
    for name, parameters in ACTIONS[ruleset].items():
        assert parameters <= set(declared[name].params.model_fields), name


@pytest.mark.parametrize("ruleset", SHEETS)
def test_a_view_keeps_its_shape(db, ruleset):
    cast, (data, derived) = Cast(ruleset), SHEETS[ruleset]
    hero = cast.player.add("Ana")
    view, seen = cast.player.view(), cast.player.sees(hero)
    assert (view["fight"], view["prompts"], seen["name"]) == (None, [], "Ana")
    assert data <= seen["data"].keys() and derived <= seen["derived"].keys()
    assert all({"name", "actor", "params"} <= one.keys() for one in view["actions"])
    cast.player.do("roll", expression="d6", expect=view["expect"])
    if "start-fight" in ACTIONS[ruleset]:
        cast.gm.do("start-fight")
        fight = cast.player.view()["fight"]
        assert (fight["round"], fight["active"], fight["order"]) == (1, hero, [hero])


def test_a_microgame_has_no_export_and_no_undo(db):
    host = Cast("bullet-poker").gm
    assert host.api("GET", "export").status_code == 403
    assert host.api("POST", "undo").status_code == 409


def test_a_wrong_method_and_a_reused_key_are_explained(cast):
    reply = cast.gm.api("PUT", "")
    assert (reply.status_code, reply["Allow"]) == (405, "DELETE, GET, PATCH")
    assert reply.json() == {"detail": "This address takes DELETE, GET, PATCH."}
    key = {"Idempotency-Key": "once"}
    assert cast.gm.api("POST", "actions/random-character", {}, **key).status_code == 200
    assert cast.gm.api("POST", "undo", {}, **key).status_code == 422
    assert len(cast.gm.view()["characters"]) == 1


def test_an_npc_that_a_player_keeps_is_a_character_of_their_own(cast):
    file = character_file("Spy", hidden=True)
    kept = cast.player.api("POST", "/characters", file).json()
    path = f"/tables/{kept['table']}/characters/{kept['id']}/bring"
    cast.player.api("POST", path, {"table": cast.table})
    cast.gm.api("POST", f"applicants/{kept['id']}", {"accept": True})
    assert cast.guest.sees(kept["id"])["npc"] is False
