"""The same steps with other cards give the host and an onlooker the same pages, pushes and API."""

import re

import pytest
from django.db import transaction

from sheets.core.writing import locked
from sheets.play.live.viewers import Viewer, updates
from tests.cast import Cast, Member
from tests.rulesets.valley_of_evil.scenes import GOOD, THIRD, scene

# Ids, tokens and times, which are random or the clock's.
NOISE = re.compile(r"\b[a-zA-Z0-9]{16,}\b|\d{4}-\d\d-\d\dT[\d:.]+|nonce=\"[^\"]*\"")
# Each step is taken by the player with that index; 0 is the host.
STEPS = [
    (0, "attack", {}),
    (1, "answer", {}),
    (1, "answer", {"keep": False}),
    (1, "answer", {}),
    (0, "end-turn", {}),
    (1, "suspect", {"target": "Fourth"}),
    (1, "end-turn", {}),
    (2, "skip", {}),
    (2, "end-turn", {}),
    (3, "pass", {"target": "Player", "suit": "hearts"}),
    (1, "answer", {"accept": True}),
    (1, "answer", {}),
    (3, "avoid", {}),
    (0, "quest", {}),
    (1, "answer", {}),
]


@pytest.fixture
def table(db):
    cast = Cast("valley-of-evil")
    cast.players = [cast.gm, cast.player, cast.guest, Member("Fourth").join(cast.code)]
    return cast


def deal(cast, second, fourth):
    deck = "KS KC QC JC 10C 10S AH"
    position = scene(GOOD, second, THIRD, fourth, deck=deck, suspect="p2").game.state
    for player, member in zip(position.players, cast.players, strict=True):
        player.id, player.name = member.seat, member.name
    position.active, position.accusation.suspect = cast.gm.seat, cast.player.seat
    with locked(cast.table) as writer:
        host = writer.host(cast.gm.seat)
        writer.run(host, "deal", lambda play: setattr(play.game, "state", position))


def all_that_is_seen(cast, *hands):
    watchers, seen = [cast.gm, cast.onlooker], []
    viewers = [Viewer(cast.table, one.seat, 0, "table") for one in watchers]
    with transaction.atomic():
        deal(cast, *hands)
        for who, name, params in STEPS:
            member = cast.players[who]
            if name == "answer":
                params = {**params, "prompt": member.view()["prompts"][0]["id"]}
            events = member.do(name, **params)
            seen += [events if member in watchers else "", *updates(cast.table, viewers)]
            for one in watchers:
                page = one.browser.get(f"/tables/{cast.table}/")
                assert page.status_code == 200
                seen += [page.text, one.api("GET", "").text, one.api("GET", "log").text]
        transaction.set_rollback(True)
    return [NOISE.sub("", str(one)) for one in seen]


def test_nothing_tells_which_of_two_players_is_evil(table):
    one = all_that_is_seen(table, "4H 5H 4D 4C 5C", "QS 8H 8D 8C 9C")
    other = all_that_is_seen(table, "2S 3S 4S 5S 6S", "9H 8H 8D 8C 9C")
    assert one == other


def test_the_host_cannot_get_a_key_to_another_seat_even_between_games(table):
    bot = table.gm.api("POST", "bots").json()["id"]
    for seat in (bot, table.guest.seat):
        assert table.gm.api("POST", f"seats/{seat}/token").status_code == 409
