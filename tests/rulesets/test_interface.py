"""The names that people script against, each sent with the fewest parameters that will do."""

import io
import json

import pytest
from django.core.management import call_command

from tests.cast import Cast, Member, character_file

FIGHTING = ["d20-basic", "super-clash-mini", "d20-adventure"]
RPGS = [*FIGHTING, "card-rpg", "deeds-and-doers"]
SCORES = {"str": 14, "dex": 13, "con": 12, "int": 9, "wis": 10, "cha": 8}
ITEMS = [{"kind": "heavy-armor", "equipped": True}, {"kind": "potion", "quantity": 2}]
DATA = {
    "d20-basic": {"scores": SCORES, "level": 3, "hp": 11, "sp": 4, "items": ITEMS},
    "super-clash-mini": {"force": 3, "grace": 2, "brain": 1, "powers": ["Flight"], "xp": 2},
    "d20-adventure": {"max_hp": 12, "fighting": 9, "skill": 10, "magic": 12, "level": 1},
    "card-rpg": {"profession": "paladin"},
    "deeds-and-doers": {},
}
DERIVED = {
    "d20-basic": {"hp": 11, "max_hp": 15, "defense": 17, "initiative": 4, "status": "ok"},
    "super-clash-mini": {"status": "ok"},
    "d20-adventure": {"hp": 12},
    "card-rpg": {"hand": ["Paladin", "Holy Smite", "Radiance", "Restoration"]},
    "deeds-and-doers": {},
}

pytestmark = pytest.mark.django_db


class Scripted:
    """A table with the player's hero and one foe, driven through the API alone."""

    def __init__(self, ruleset, **data):
        cast = Cast(ruleset)
        self.gm, self.player = cast.gm, cast.player
        self.hero = self.player.add("Hero", DATA[ruleset] | data)
        self.foe = self.gm.add("Foe", DATA[ruleset], npc=True)

    def data(self, character=None):
        return self.gm.sees(character or self.hero)["data"]

    def derived(self, character=None):
        return self.gm.sees(character or self.hero)["derived"]

    @property
    def fight(self):
        return self.gm.view()["fight"]

    def answer(self, member, **params):
        return member.do("answer", prompt=member.view()["prompts"][0]["id"], **params)


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def command(*arguments):
    printed = io.StringIO()
    call_command(*map(str, arguments), stdout=printed)
    return printed.getvalue()


@pytest.mark.parametrize("ruleset", RPGS)
def test_a_typed_file_reads_the_same_by_command_and_by_api(ruleset, tmp_path):
    path = tmp_path / "hero.json"
    path.write_text(json.dumps(character_file("Hero", DATA[ruleset], ruleset)))
    shown, table = json.loads(command("show", path, "--json")), Scripted(ruleset)
    expected = {"name": "Hero", "data": DATA[ruleset], "derived": DERIVED[ruleset]}
    assert holds(shown, {**expected, "ruleset": ruleset})
    assert holds(table.player.sees(table.hero), expected)


@pytest.mark.parametrize("ruleset", RPGS)
def test_new_and_empty_characters_have_every_promised_field(ruleset, tmp_path):
    path = tmp_path / "hero.json"
    for text in command("new", ruleset, "--seed", 1), json.dumps(character_file("X", {}, ruleset)):
        path.write_text(text)
        shown = json.loads(command("show", path, "--json"))
        assert shown["data"].keys() >= DATA[ruleset].keys()
        assert shown["derived"].keys() >= DERIVED[ruleset].keys()


@pytest.mark.parametrize(
    ("ruleset", "grown"),
    [
        ("d20-basic", {"scores": dict.fromkeys(SCORES, 20), "level": 30}),
        ("super-clash-mini", {"force": 5, "grace": 4, "brain": 4, "powers": ["A", "B", "C"]}),
        ("d20-adventure", {"max_hp": 40, "fighting": 3, "skill": 3, "magic": 3, "level": 5}),
    ],
)
def test_a_file_is_not_held_to_the_budget_of_creation(ruleset, grown):
    assert holds(Scripted(ruleset, **grown).data(), grown)


@pytest.mark.parametrize("ruleset", RPGS)
def test_every_rpg_rolls_openly_or_in_secret(ruleset):
    cast = Cast(ruleset)
    assert cast.player.do("roll", expression="2d6+3", dice=[2, 5])[0]["rolls"][0]["total"] == 10
    before = cast.guest.log()
    cast.player.do("roll", expression="d20", secret=True)
    assert cast.guest.log() == before != cast.gm.log()


@pytest.mark.parametrize(
    ("ruleset", "part"),
    [
        ("d20-basic", {"scores": {"str": 18}}),
        ("super-clash-mini", {"xp": 7}),
        ("d20-adventure", {"magic": 7}),
        ("card-rpg", {"profession": "rogue"}),
        ("deeds-and-doers", {"description": "Tall"}),
    ],
)
def test_the_gm_edits_any_part_of_the_data(ruleset, part):
    table = Scripted(ruleset)
    table.gm.do("edit", table.hero, **part)
    assert holds(table.data(), part)
    assert table.player.attempt("edit", table.hero, **part).status_code == 403


@pytest.mark.parametrize("ruleset", RPGS)
def test_every_rpg_makes_characters_and_calls_for_rolls_under_the_same_names(ruleset):
    offered = {one["name"]: one for one in Scripted(ruleset).gm.view()["actions"]}
    assert "name" in offered["create-character"]["params"]["properties"]
    assert "random-character" in offered
    if ruleset != "deeds-and-doers":
        assert "who" in offered["call-check"]["params"]["properties"]


@pytest.mark.parametrize("ruleset", FIGHTING)
def test_a_fight_is_started_joined_left_and_ended(ruleset):
    table = Scripted(ruleset)
    table.gm.do("start-fight")
    first, second = table.fight["order"]
    assert {first, second} == {table.hero, table.foe}
    assert holds(table.fight, {"round": 1, "active": first})
    table.gm.do("next-turn")
    table.gm.do("next-turn")
    assert holds(table.fight, {"round": 2, "active": first})
    table.gm.do("leave-fight", first)
    assert holds(table.fight, {"order": [second], "active": second})
    table.gm.do("join-fight", first)
    assert len(table.fight["order"]) == 2
    table.gm.do("end-fight")
    assert table.fight is None
    table.gm.do("start-fight", who=[table.hero])
    assert table.fight["order"] == [table.hero]


@pytest.mark.parametrize(
    ("ruleset", "amount", "fights"),
    [
        ("d20-basic", 11, True),
        ("d20-basic", 21, False),
        ("super-clash-mini", 6, True),
        ("d20-adventure", 12, True),
    ],
)
def test_only_the_dead_are_left_out_of_a_new_fight(ruleset, amount, fights):
    table = Scripted(ruleset)
    table.gm.do("damage", table.hero, amount=amount)
    table.gm.do("start-fight")
    assert (table.hero in table.fight["order"]) == fights


def test_typed_initiative_goes_in_the_order_that_characters_were_added():
    table = Scripted("d20-basic")
    table.gm.do("start-fight", who=[table.foe, table.hero], dice=[1, 20])
    assert table.fight["order"] == [table.foe, table.hero]


@pytest.mark.parametrize(
    ("ruleset", "after"), [("d20-basic", [6, 7, 10]), ("d20-adventure", [7, 8, 12])]
)
def test_hp_is_lost_healed_and_rested_back(ruleset, after):
    table, seen = Scripted(ruleset), []
    for name, params in ("damage", {"amount": 5}), ("heal", {"amount": 1}), ("rest", {}):
        table.gm.do(name, table.hero, **params)
        seen.append(table.derived()["hp"])
    assert seen == after


@pytest.mark.parametrize(
    ("ruleset", "dice", "params", "hit"),
    [
        ("d20-basic", [12], {}, True),  # +5 against Defense 17
        ("d20-basic", [12], {"modifier": -1, "weapon": "unarmed"}, False),
        ("d20-adventure", [8], {}, True),  # 9+, less level 1
        ("d20-adventure", [8], {"modifier": 1, "weapon": "war"}, False),
        ("super-clash-mini", [4, 1, 1, 1, 4, 1, 1, 1], {}, True),
        ("super-clash-mini", [1, 1, 1, 4, 1, 1, 1], {"modifier": -1}, False),
    ],
)
def test_an_attack_needs_only_a_target(ruleset, dice, params, hit):
    table = Scripted(ruleset)
    events = table.gm.do("attack", table.hero, target=table.foe, dice=dice, **params)
    assert next(one for one in events if one["kind"] == "attack")["data"]["hit"] == hit


def test_too_few_dice_leave_a_prompt():
    table = Scripted("d20-adventure")
    table.player.do("roll", expression="2d6", dice=[2])
    assert table.answer(table.player, dice=[5])[-1]["rolls"][0]["total"] == 7


def test_d20_basic_buys_helps_and_levels_up():
    table = Scripted("d20-basic")
    table.player.do("buy", table.hero, item="potion")
    assert holds(table.data(), {"sp": 1, "items": [ITEMS[0], {"quantity": 3}]})
    table.gm.do("level-up")
    assert holds(table.derived(), {"hp": 16, "max_hp": 20})
    table.gm.do("damage", table.foe, amount=11)
    assert table.derived(table.foe)["status"] == "dying"
    table.player.do("help", table.hero, target=table.foe, dice=[11])
    assert table.derived(table.foe)["status"] == "stable"
    table.gm.do("damage", table.foe, amount=10)
    assert table.derived(table.foe)["status"] == "dead"


def test_super_clash_mini_is_hurt_rests_ends_an_issue_and_raises_a_stat():
    table = Scripted("super-clash-mini")
    table.gm.do("damage", table.hero, amount=3)
    for _ in range(3):
        table.answer(table.player, stat="force")
    assert (table.derived()["status"], table.data()["force"]) == ("knocked-out", 3)
    table.gm.do("heal", table.hero, amount=1)
    assert table.derived()["status"] == "ok"
    table.gm.do("rest")
    table.gm.do("end-issue")
    table.player.do("raise-stat", table.hero, stat="force")
    assert holds(table.data(), {"force": 4, "xp": 0, "damage": {"force": 0}})


@pytest.mark.parametrize("skill", ["observe", "animal handling", "animal-handling"])
def test_the_card_rpg_checks_a_skill_against_a_number(skill):
    table = Scripted("card-rpg")
    assert table.player.do("check", table.hero, skill=skill, target=1)[0]["data"]["success"]
    assert not table.player.do("check", table.hero, skill=skill, target=11)[0]["data"]["success"]


def test_the_card_rpg_plays_cards_by_name_and_ends_scenes():
    table = Scripted("card-rpg")
    table.gm.do("damage", table.hero, amount=2)
    table.gm.do("heal", table.hero, amount=1)
    assert table.derived()["hand"].count("Injury") == 1
    table.player.do("play-card", table.hero, card="Restoration")
    table.player.do("play-card", table.hero, card="Radiance")
    table.player.do("attack", table.hero, target=table.foe, modifier=5)
    table.gm.do("end-scene")
    assert table.derived()["hand"] == ["Paladin", "Holy Smite"]
    assert table.derived(table.foe)["status"] == "beaten"
    assert table.gm.view()["state"]["effects"] == []


def microgame(ruleset, guests):
    host = Member("Host")
    made = host.api("POST", "/tables", {"name": "Early", "ruleset": ruleset}).json()
    host.table = made["id"]
    seated = [Member(f"Guest {n}", account=False).join(made["join_code"]) for n in range(guests)]
    host.do("start")
    return host, seated, made["join_code"]


@pytest.mark.parametrize(
    ("ruleset", "guests"), [("bullet-poker", 1), ("valley-of-evil", 2), ("mini-quest", 0)]
)
def test_a_microgame_has_no_undo_override_export_or_typed_dice(ruleset, guests):
    host, _, _ = microgame(ruleset, guests)
    assert holds(host.view(), {"characters": [], "fight": None})
    assert host.api("POST", "undo").status_code == 409
    assert host.api("POST", "actions/start", {"override": True}).status_code == 403
    assert host.attempt("start", dice=[1]).status_code == 422
    assert host.api("GET", "export").status_code == 403


@pytest.mark.parametrize("ruleset", ["bullet-poker", "valley-of-evil"])
def test_a_latecomer_may_leave_a_microgame_and_someone_dealt_in_may_not(ruleset):
    _, (early, _), code = microgame(ruleset, 2)
    late = Member("Late", account=False).join(code)
    assert late.api("DELETE", f"seats/{late.seat}").status_code == 200
    assert early.api("DELETE", f"seats/{early.seat}").status_code == 409
