import json

import pytest

from tests.cast import BRAKKA, character_file

GOBLIN = {"fixed": {"max_hp": 7, "defense": 14, "attack": 3, "damage": "1d6"}}


@pytest.fixture
def brakka(cast):
    return cast.player.add("Brakka", BRAKKA)


def test_a_table_is_made_joined_and_played_by_script(cast):
    made = cast.gm.api("POST", "/tables", {"name": "Tuesday", "ruleset": "d20-basic"}).json()
    joined = cast.anonymous.api("POST", "/join", {"code": made["join_code"], "name": "Ana"}).json()
    assert joined["table"] == made["id"]
    ana = cast.anonymous
    ana.token, ana.table = joined["token"], joined["table"]
    derived = ana.sees(ana.add("Brakka", BRAKKA))["derived"]
    assert (derived["hp"], derived["defense"], derived["initiative"]) == (15, 18, 4)
    assert derived["explain"]["defense"] == "10 + level 3 + DEX 1 + armor 3 + shield 1"


def test_each_kind_of_failure_has_its_status_and_a_sentence(cast, brakka):
    hidden = cast.gm.add("Lurker", hidden=True)
    cast.gm.add("Goblin", npc=True)  # so that there is somebody to attack
    replies = [
        (401, cast.anonymous.api("GET", "")),
        (404, cast.outsider.api("GET", "")),
        (404, cast.outsider.attempt("damage", brakka, amount=1)),
        (404, cast.player.attempt("attack", brakka, target=hidden)),
        (404, cast.player.attempt("no-such-action")),
        (404, cast.gm.api("GET", "/no-such-route")),
        (404, cast.anonymous.api("POST", "/join", {"code": "nope", "name": "Ana"})),
        (403, cast.guest.attempt("damage", brakka, amount=1)),
        (403, cast.player.attempt("edit", brakka, hp=1)),
        (403, cast.onlooker.attempt("roll", expression="d6")),
        (403, cast.player.api("POST", "characters", character_file("Spy", npc=True))),
        (403, cast.guest.api("POST", "/tables", {"name": "Mine", "ruleset": "d20-basic"})),
        (409, cast.gm.attempt("next-turn")),
        (409, cast.player.attempt("buy", brakka, item="heavy-armor", quantity=2)),
        (413, cast.gm.api("POST", "actions/roll", b" " * 3_000_000)),
        (413, cast.gm.api("POST", "characters", b" " * 3_000_000)),
        (422, cast.player.attempt("damage", brakka, amount="lots")),
        (422, cast.player.attempt("roll", expression="5d6>4")),
        (422, cast.player.attempt("roll", expression="d6", dice=[7])),
        (422, cast.player.attempt("roll", expression="d6", dice=[1, 2])),
        (422, cast.gm.api("POST", "actions/roll", b"{not json")),
        (422, cast.gm.api("POST", "actions/roll", b"[" * 100_000)),
        (422, cast.gm.api("POST", "actions/roll", {"parms": {}})),
        (422, cast.gm.api("POST", "/tables", {"name": "x", "ruleset": "chess"})),
        (422, cast.gm.api("POST", "characters", character_file("X", {"level": 0}))),
    ]
    assert [reply.status_code for _, reply in replies] == [status for status, _ in replies]
    assert all(isinstance(reply.json()["detail"], str) for _, reply in replies)
    assert cast.player.sees(brakka)["derived"]["hp"] == 15


def test_an_action_without_parameters_needs_no_body(cast, brakka):
    assert cast.gm.api("POST", "actions/level-up").status_code == 200
    assert cast.gm.api("POST", "undo").status_code == 200


def test_a_repeated_key_repeats_the_reply_and_not_the_action(cast, brakka):
    body, key = {"actor": brakka, "params": {"amount": 3}}, {"Idempotency-Key": "one"}
    first, second = (cast.gm.api("POST", "actions/damage", body, **key) for _ in range(2))
    assert first.json() == second.json()
    assert cast.gm.sees(brakka)["derived"]["hp"] == 12
    cast.player.api("POST", "actions/damage", body, **key)  # another seat's key is its own
    assert cast.gm.sees(brakka)["derived"]["hp"] == 9


def test_a_repeated_key_adds_one_character(cast):
    file, key = character_file("Twin"), {"Idempotency-Key": "one"}
    ids = {cast.gm.api("POST", "characters", file, **key).json()["id"] for _ in range(2)}
    assert ids == {one["id"] for one in cast.gm.view()["characters"]}
    assert len(ids) == 1


def test_two_people_pressing_next_move_one_turn(cast, brakka):
    second, _ = cast.gm.add("B"), cast.gm.add("C")
    cast.gm.do("start-fight", dice=[20, 10, 1])
    seen_by_gm, seen_by_player = cast.gm.view()["expect"], cast.player.view()["expect"]
    cast.guest.do("roll", expression="d6")  # a roll meanwhile does not void the turn's end
    cast.player.do("next-turn", expect=seen_by_player)
    assert cast.gm.attempt("next-turn", expect=seen_by_gm).status_code == 409
    assert cast.gm.view()["fight"]["active"] == second


def test_any_other_action_with_expect_is_refused_once_something_has_happened(cast, brakka):
    seen = cast.gm.view()["expect"]
    cast.gm.do("damage", brakka, amount=1, expect=seen)
    assert cast.gm.attempt("damage", brakka, amount=1, expect=seen).status_code == 409


def test_too_few_faces_leave_a_prompt_that_finishes_the_attack(cast, brakka):
    goblin = cast.gm.add("Goblin", GOBLIN, npc=True)
    cast.player.do("attack", brakka, target=goblin, dice=[9])  # 9 + 5 equals Defense 14
    [prompt] = cast.player.view()["prompts"]
    assert cast.guest.view()["prompts"] == []
    cast.player.do("answer", prompt=prompt["id"], faces=[4])
    assert cast.gm.sees(goblin)["derived"]["hp"] == 3


def test_players_learn_a_foes_health_as_a_word_until_the_gm_shows_its_numbers(cast):
    goblin = cast.gm.add("Goblin", GOBLIN, npc=True)
    cast.gm.do("damage", goblin, amount=2)
    seen = cast.player.sees(goblin)
    assert seen["health"] == "hurt"
    assert not {"data", "derived"} & seen.keys()
    assert "of 7" not in cast.player.api("GET", "log").content.decode()
    assert cast.player.api("GET", f"characters/{goblin}").status_code == 403
    cast.gm.do("mark", goblin, shown=True)
    assert cast.player.sees(goblin)["derived"]["hp"] == 5


def test_secret_doings_change_nothing_that_a_player_can_fetch(cast, brakka):
    def everything():
        page = cast.player.browser.get(f"/tables/{cast.table}/").context
        return cast.player.view(), cast.player.api("GET", "log").json(), page["slots"], page["log"]

    cast.gm.do("start-fight")
    before = everything()
    lurker = cast.gm.add("Lurker", GOBLIN, hidden=True)
    cast.gm.do("join-fight", lurker)
    cast.gm.do("damage", lurker, amount=1)
    cast.gm.do("roll", expression="d20", secret=True)
    cast.guest.do("roll", expression="/gmr d20")
    cast.gm.api("POST", "undo")
    cast.gm.api("PUT", f"characters/{lurker}/notes/shared", {"text": "bites", "version": 0})
    assert everything() == before


def test_the_log_pages_from_newest_to_oldest_past_what_is_secret(cast):
    for number in range(1, 8):
        cast.player.do("roll", expression=f"d6+{number}")
        cast.gm.do("roll", expression="d4", secret=True)
    texts, path = [], "log?limit=3"
    while path:
        page = cast.guest.api("GET", path).json()
        texts += [entry["events"][0]["text"] for entry in page["entries"]]
        path = page["next"] and f"log?limit=3&before={page['next']}"
    rolls = [text.replace(" ", "") for text in texts if "rolls" in text]
    assert [text[-2] for text in rolls] == list("7654321")
    assert len(texts) == 7 + 3  # and three people took seats


def test_the_view_offers_only_the_callers_actions_with_their_schema(cast, brakka):
    cast.guest.add("Other")
    offered = cast.player.view()["actions"]
    assert {offer["actor"] for offer in offered} == {None, brakka}
    assert "edit" not in {offer["name"] for offer in offered}
    attack = next(offer for offer in offered if offer["name"] == "attack")
    assert attack["params"]["required"] == ["target"]
    assert cast.onlooker.view()["actions"] == []


def test_the_gm_overrides_a_refusal_on_request_and_the_log_says_so(cast, brakka):
    body = {"actor": brakka, "params": {"item": "heavy-armor", "quantity": 2}}
    assert cast.gm.api("POST", "actions/buy", body).json()["overridable"]
    assert cast.player.api("POST", "actions/buy", body | {"override": True}).status_code == 403
    assert cast.gm.api("POST", "actions/buy", body | {"override": True}).status_code == 200
    assert "The GM overrides the rules." in cast.player.log()


def test_an_exported_character_imports_whole(cast):
    odd = "Łucja <b> & 李明"
    first = cast.player.add(odd, BRAKKA, notes="*brave*", private_notes="afraid")
    file = cast.player.api("GET", f"characters/{first}").json()
    second = cast.player.api("POST", "characters", json.dumps(file).encode("utf-16")).json()["id"]
    assert cast.player.api("GET", f"characters/{second}").json() == file
    assert (file["name"], file["notes"], file["private_notes"]) == (odd, "*brave*", "afraid")
    assert "private_notes" not in cast.gm.api("GET", f"characters/{first}").json()


def test_the_api_describes_itself(cast):
    paths = cast.anonymous.api("GET", "/openapi.json").json()["paths"]
    assert "/api/v1/tables/{table_id}/actions/{name}" in paths
