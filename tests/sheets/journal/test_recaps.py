import json
from urllib.parse import urlencode

import pytest
from django.core.management import call_command

from rulesets.engine.registry import get_ruleset
from sheets.archives import imports
from sheets.archives.checking import check
from sheets.core.models import Character, Entry
from tests.cast import BRAKKA, Cast, Member
from tests.test_formats import FORMATS, holder

pytestmark = pytest.mark.django_db


def night_of(game, data=None):
    cast = Cast(game)
    cast.gm.call("POST", "nights")
    return cast, cast.player.add("Ash", data)


def recap(member, number=1):
    return member.call("GET", f"nights/{number}")["recap"]


@pytest.mark.parametrize("game", ["d20-basic", "super-clash-mini", "d20-adventure"])
def test_a_fight_is_told_with_its_sides_and_hiding_a_foe_later_changes_nothing(game):
    cast, ash = night_of(game)
    knight, keeper, guard = (cast.gm.add(one, npc=True) for one in ("Knight", "Keeper", "Guard"))
    cast.gm.add("Lurker", npc=True, hidden=True)
    cast.gm.do("mark", keeper, side="neutral")
    cast.gm.do("mark", guard, side="ally")
    cast.gm.do("start-fight")
    cast.gm.do("join-fight", keeper)
    ours = " On the party’s side: Ash, Guard."
    assert recap(cast.player)["fights"] == [f"A fight against Knight, not finished.{ours}"]
    cast.gm.do("end-fight")
    cast.gm.call("POST", "nights/end")
    cast.gm.do("mark", knight, hidden=True)
    cast.gm.do("rename", knight, name="The King")
    cast.gm.do("archive", ash)
    assert recap(cast.player)["fights"] == [f"A fight against Knight, over in 1 round.{ours}"]
    assert recap(cast.gm)["fights"] == [f"A fight against Knight, Lurker, over in 1 round.{ours}"]


def test_a_foe_revealed_later_stays_out_of_the_players_recap_of_an_earlier_night():
    cast, _ = night_of("d20-basic")
    lurker = cast.gm.add("Lurker", npc=True, hidden=True)
    cast.gm.do("add-foes", name="3 goblins")
    cast.gm.do("start-fight")
    cast.gm.do("damage", lurker, amount=100)
    cast.gm.call("POST", "nights/end")
    cast.gm.call("POST", "nights")
    cast.gm.do("mark", lurker, hidden=False)
    first = recap(cast.player)
    assert first["fights"] == [
        "A fight against Goblin (×3), not finished. On the party’s side: Ash."
    ]
    assert first["fell"] == []
    assert recap(cast.player, 2)["fights"][0].startswith("A fight against Goblin (×3), Lurker,")


@pytest.mark.parametrize(
    ("game", "data", "amount", "word"),
    [
        ("d20-basic", {}, 100, "dead"),
        ("super-clash-mini", {"force": 1, "grace": 1, "brain": 1}, 3, "knocked out"),
    ],
)
def test_who_fell_is_told(game, data, amount, word):
    cast, ash = night_of(game, data)
    cast.gm.do("damage", ash, amount=amount)
    assert recap(cast.guest)["fell"] == [f"Ash fell, and is {word}."]


def test_one_who_stands_with_no_hp_is_not_left_so_once_healed():
    cast, ash = night_of("d20-adventure")
    cast.gm.do("damage", ash, amount=100)
    cast.gm.do("heal", ash, amount=1)
    (line,) = recap(cast.guest)["fell"]
    assert line.startswith("Ash has no HP left") and line.endswith("Ash is healed.")


def test_the_healed_got_up_and_a_death_by_edit_is_told():
    cast, ash = night_of("d20-basic", BRAKKA)
    cast.gm.do("damage", ash, amount=16)
    assert recap(cast.guest)["fell"] == ["Ash fell, and is dying."]
    cast.gm.do("heal", ash, amount=5)
    assert recap(cast.guest)["fell"] == ["Ash fell, and got up again."]
    cast.gm.do("edit", ash, hp=-50)
    assert recap(cast.guest)["fell"] == ["Ash fell twice, and is dead."]


def test_the_card_rpg_tells_of_foes_faced_and_cards_spent():
    cast, ash = night_of("card-rpg", {"profession": "rogue"})
    troll = cast.gm.add("Troll", {"foe": {"target": 1, "successes": 1}}, npc=True)
    cast.player.do("attack", ash, target=troll)
    cast.player.do("play-card", ash, card="Master Thief")
    told = recap(cast.guest)
    assert (told["fights"], told["fell"], told["cards"]) == (
        ["The party faced Troll."],
        ["Troll is beaten, thanks to Ash."],
        ["Ash: Master Thief"],
    )
    cast.gm.do("answer", prompt=cast.gm.view()["prompts"][0]["id"], outcome="declined")
    assert recap(cast.guest)["cards"] == []


@pytest.mark.parametrize(
    ("game", "action", "params"),
    [
        ("d20-basic", "add-silver", {"amount": 5}),
        ("d20-adventure", "add-gear", {"name": "Rope"}),
        ("deeds-and-doers", "add-belonging", {"name": "Rope"}),
    ],
)
def test_only_what_the_party_gains_is_loot(game, action, params):
    cast, ash = night_of(game)
    cast.gm.do(action, cast.gm.add("Orc", npc=True), **params)
    assert recap(cast.gm)["loot"] == []
    cast.gm.do(action, ash, **params)
    assert [line.split()[0] for line in recap(cast.gm)["loot"]] == ["Ash"]


def test_undo_reopens_a_night_before_it_changes_it_and_never_reaches_an_earlier_one():
    cast, ash = night_of("d20-basic")
    cast.gm.do("add-silver", ash, amount=5)
    cast.gm.call("POST", "nights/end")
    cast.gm.call("POST", "undo")
    assert cast.gm.call("GET", "nights/1")["ended"] is None
    cast.gm.call("POST", "redo")
    cast.gm.call("POST", "nights")
    refused = cast.gm.api("POST", "undo")
    assert refused.json()["detail"] == "That was part of night 1, which has ended."
    assert recap(cast.gm)["loot"] == ["Ash gains 5 sp."]


def test_a_reopened_night_takes_in_what_happened_meanwhile():
    cast, ash = night_of("d20-basic")
    assert cast.gm.api("POST", "nights/reopen").status_code == 409
    cast.gm.call("POST", "nights/end")
    cast.gm.do("add-silver", ash, amount=5)
    assert recap(cast.gm)["loot"] == []
    assert cast.gm.call("POST", "nights/reopen")["ended"] is None
    assert recap(cast.gm)["loot"] == ["Ash gains 5 sp."]


def test_the_game_hears_of_a_nights_end_and_reopening_at_once_takes_that_back(monkeypatch):
    def pay(play):
        play.game.party[0].data.sp += 7

    cast, ash = night_of("d20-basic", {"sp": 1})
    monkeypatch.setitem(vars(get_ruleset("d20-basic")), "on_night_end", pay)
    purses = []
    for step in ("end", "reopen", "end"):
        cast.gm.call("POST", f"nights/{step}")
        purses.append(cast.gm.sees(ash)["data"]["sp"])
    assert purses == [8, 1, 8]


def test_undone_foes_are_not_in_the_archive_and_go_once_redo_is_past(cast):
    cast.gm.do("add-foes", name="3 goblins")
    cast.gm.call("POST", "undo")
    assert cast.gm.call("GET", "archive") == []
    cast.gm.call("POST", "redo")
    assert len(cast.gm.view()["characters"]) == 3
    cast.gm.call("POST", "undo")
    cast.gm.do("roll", expression="d6")
    assert not Character.objects.exists()


def test_a_foe_whose_return_is_undone_goes_back_to_the_archive(cast):
    orc = cast.gm.add("Orc", npc=True)
    cast.gm.do("archive", orc)
    cast.gm.call("POST", f"characters/{orc}/restore")
    cast.gm.call("POST", "undo")
    cast.gm.do("roll", expression="d6")
    assert [one["name"] for one in cast.gm.call("GET", "archive")] == ["Orc"]


def test_undo_keeps_little_more_than_what_changed(cast):
    brakka = cast.player.add("Brakka", BRAKKA)
    cast.gm.do("damage", brakka, amount=3)
    assert len(Entry.objects.get(action="damage").images) < 200


def test_a_recap_survives_a_table_file_of_either_version():
    cast, ash = night_of("d20-basic")
    cast.gm.add("Lurker", npc=True, hidden=True)
    cast.gm.do("add-foes", name="Orc")
    cast.gm.do("start-fight")
    cast.gm.do("add-silver", ash, amount=5)
    cast.gm.do("damage", ash, amount=100)
    file, heir = cast.gm.call("GET", "export"), Member("Heir")
    heir.table = imports.store(heir.user.pk, check(json.dumps(file).encode())).id
    assert recap(heir) == recap(cast.gm)

    for entry in file["log"]:
        entry.pop("facts", None)
    heir.table = imports.store(heir.user.pk, check(json.dumps(file | {"version": 1}).encode())).id
    old = heir.call("GET", "nights/1?public=true")["recap"]
    assert (old["fights"], old["fell"], old["loot"]) == (
        ["A fight against Orc, not finished. On the party’s side: Ash."],
        ["Ash is dead."],
        ["Ash gains 5 sp."],
    )


@pytest.mark.parametrize(
    ("query", "found"),
    [('"Poster"', 1), ("“Poster”", 1), ("Potion x 2", 1), ("potion x2", 1), ('"to see Poster"', 0)],
)
def test_the_journal_finds_typeset_words_as_they_are_typed(cast, query, found):
    for text in ("Go to the “Poster” to see.", "Here is Potion × 2."):
        cast.gm.call("POST", "whispers", {"to": [cast.player.seat], "text": text})
    assert len(cast.gm.call("GET", f"journal?{urlencode({'q': query})}")["entries"]) == found


@pytest.mark.django_db(transaction=True)
def test_the_nights_in_an_old_backup_keep_their_recaps():
    call_command("restore", FORMATS / "backup-v1.zip")
    tables = json.loads((FORMATS / "site-v1.json").read_bytes())["tables"]
    host = holder(tables["d20-basic"]["host_token"], tables["d20-basic"]["id"])
    (fight,) = recap(host, 2)["fights"]
    assert fight.startswith("A fight against Lurker (×2), Shade, not finished.")


def test_foes_of_one_kind_who_met_one_fate_share_a_line():
    cast, _ = night_of("d20-basic")
    for name in ("Moth 1", "Rat 2", "Moth 2", "Moth 3"):
        cast.gm.do("damage", cast.gm.add(name, npc=True), amount=100)
    cast.gm.do("damage", cast.gm.add("Moth 4", npc=True, hidden=True), amount=100)
    moths, rat = recap(cast.player)["fell"]
    assert moths.startswith("Moth fell, and is ") and moths.endswith(". (×3)")
    assert rat.startswith("Rat 2 fell, and is ")
    assert recap(cast.gm)["fell"][0].endswith("(×4)")
