"""Whatever the GM does in secret, a player's journal, recap and TV stay exactly as they were."""

import re

import pytest

from sheets.core import state
from sheets.handouts import services as handouts
from sheets.play.live.viewers import Viewer, updates
from tests.cast import Cast

GAMES = ["d20-basic", "super-clash-mini", "d20-adventure", "card-rpg", "deeds-and-doers"]
SECRET = "Zanzibar"
pytestmark = pytest.mark.django_db


def everything_read_by(member, characters):
    queries = ["", f"?q={SECRET}", "?night=1"]
    queries += [f"?character={key}{more}" for key in characters for more in ("", "&changes=true")]
    pages = ["tv/", "nights/", "nights/1/recap/"]
    pages += [path + query for path in ("journal/", "journal/export/") for query in queries]
    routes = ["party", "nights/1", *(f"journal{query}" for query in queries)]
    read = {path: member.browser.get(f"/tables/{member.table}/{path}") for path in pages}
    read |= {path: member.api("GET", path) for path in routes}
    assert {reply.status_code for reply in read.values()} == {200}
    return {path: re.sub(r"\b\w{64}\b", "CSRF", reply.text) for path, reply in read.items()}


def tv_push(member):
    table = state.load(member.table)
    viewer = Viewer(table.id, member.seat, table.members[member.seat].epoch, "tv")
    return updates(table.id, [viewer])[0]


@pytest.mark.parametrize("game", GAMES)
def test_secret_doings_change_nothing_that_a_player_or_the_tv_can_read(game):
    cast, data = Cast(game), {"profession": "rogue"} if game == "card-rpg" else {}
    hero = cast.player.add("Ash", data)
    cast.gm.api("POST", "nights")
    before, pushed = everything_read_by(cast.player, [hero]), tv_push(cast.gm)

    foe = cast.gm.add(SECRET, data, npc=True, hidden=True)
    cast.gm.do("roll", hero, expression="d6", secret=True)
    cast.guest.do("roll", expression="d6", secret=True)
    cast.gm.api("POST", "whispers", {"to": [cast.guest.seat], "text": SECRET})
    letter = handouts.save(cast.table, cast.gm.seat, None, SECRET, SECRET)
    handouts.show(cast.table, cast.gm.seat, letter.id, seats=[cast.guest.seat])
    if game != "deeds-and-doers":
        cast.gm.do("for-each", action="damage", who=[foe], params={"amount": 10})
        cast.gm.api("POST", "undo")
        cast.gm.api("POST", "redo")
    cast.gm.do("archive", foe)

    assert SECRET in cast.gm.browser.get(f"/tables/{cast.table}/journal/export/").text
    assert everything_read_by(cast.player, [hero]) == before
    assert tv_push(cast.gm) == pushed
    assert cast.player.api("GET", f"journal?character={foe}").json()["entries"] == []
    assert cast.player.browser.get(f"/characters/{foe}/history/").status_code == 404


def test_a_foes_numbers_can_be_neither_read_nor_found_by_guessing(cast):
    hero = cast.player.add("Ash")
    numbers = {"max_hp": 87654, "defense": 14, "attack": 3, "damage": "1d6"}
    foe = cast.gm.add("Orc", {"fixed": numbers}, npc=True)
    cast.gm.api("POST", "nights")
    cast.gm.do("damage", foe, amount=1)
    cast.gm.do("add-silver", foe, amount=87654)
    assert cast.gm.api("GET", "journal?q=87653").json()["entries"]
    assert cast.player.api("GET", "journal?q=87653").json()["entries"] == []
    read = [*everything_read_by(cast.player, [hero, foe]).values(), tv_push(cast.gm)]
    assert [text for text in read if re.search(r"\b8765[34]\b", text)] == []


def test_a_hidden_foe_in_a_fight_is_in_the_gms_recap_alone(cast):
    cast.player.add("Ash")
    cast.gm.add("Orc", npc=True)
    cast.gm.add(SECRET, npc=True, hidden=True)
    cast.gm.api("POST", "nights")
    cast.gm.do("start-fight")
    assert SECRET in cast.gm.api("GET", "nights/1").json()["markdown"]
    to_share = cast.gm.browser.get(f"/tables/{cast.table}/nights/1/recap/?public=on").text
    assert to_share == cast.gm.api("GET", "nights/1?public=true").json()["markdown"]
    assert to_share == cast.player.api("GET", "nights/1").json()["markdown"]
    fights = cast.player.api("GET", "nights/1").json()["recap"]["fights"]
    assert fights == ["A fight against Orc, not finished. On the party’s side: Ash."]
    assert SECRET not in tv_push(cast.gm) + cast.gm.browser.get(f"/tables/{cast.table}/tv/").text
