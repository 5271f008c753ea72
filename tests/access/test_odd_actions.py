"""Every game is played at random, and before each move its request is sent with a fault in it."""

import random
import re
from pathlib import Path

import pytest
from django.db import transaction

from rulesets.engine import Dice, Refusal
from rulesets.engine.conformance.player import RandomPlayer
from rulesets.engine.registry import all_rulesets
from sheets.core import actions, state
from sheets.core.models import Table
from sheets.play.live.viewers import Gone, Viewer, updates
from sheets.play.screens.catalog import SCREENS
from sheets.seats.services import seats
from tests.access.odd import TEXTS, with_an_odd_value
from tests.caps import capped
from tests.cast import Cast, Member, new_client
from tests.server import ROOT

LONGEST_REFUSAL = 1000  # a page gets it in a header, and proxies limit those


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    seeds = random.Random(0)
    monkeypatch.setattr(actions, "Dice", lambda: Dice(seeds.getrandbits(64)))


def table_for(ruleset):
    cast = Cast(ruleset.id)
    members = [cast.gm, cast.player, cast.guest]
    members += [Member(f"P{n}", account=False).join(cast.code) for n in range(ruleset.players[0])]
    if ruleset.is_rpg:
        cast.player.do("random-character")
        cast.guest.do("random-character")
        seats.update(cast.table, cast.gm.seat, cast.guest.seat, seats.SeatChanges(real_dice=True))
    playing = state.load(cast.table).snapshot.game.seats
    return cast.table, [one for one in members if playing[one.seat].role != "onlooker"]


def looks_of(ruleset):
    """The names in the game's templates, the site's, and any that its code asks for."""
    folder = Path(ROOT, "rulesets", ruleset.id.replace("-", "_"))
    files = [*folder.rglob("*.html"), *folder.rglob("*.py"), *ROOT.glob("sheets/**/screens/*.py")]
    asked = r'(?:data-look=|look\.get\(|looked_number\(look, )"([\w-]+)"'
    return sorted({name for file in files for name in re.findall(asked, file.read_text())})


def screen_of(table_id, seat_id, screen, look):
    epoch = state.load(table_id).members[seat_id].epoch
    return updates(table_id, [Viewer(table_id, seat_id, epoch, screen, look)])[0]


@capped()
def send(client, member, name, body):
    """It is answered; a refusal is a sentence and changes nothing; a success can be shown."""
    revision = state.load(member.table).revision
    path = f"/api/v1/tables/{member.table}/actions/{name}"
    bearer = {"Authorization": f"Bearer {member.token}"}
    reply, sent = client.post(path, body, "application/json", headers=bearer), f"{name} {body:.600}"
    assert reply.status_code in (200, 403, 404, 409, 413, 422), sent
    if reply.status_code == 200:
        assert b"\\u0000" not in reply.content, sent
        stored = state.load(member.table).snapshot.game.characters.values()
        assert not any("\\u0000" in one.model_dump_json() for one in stored), sent
        assert isinstance(screen_of(member.table, member.seat, "table", {}), str), sent
    else:
        assert 0 < len(reply.json()["detail"]) < LONGEST_REFUSAL, sent
        assert Table.objects.get(pk=member.table).revision == revision, sent
    return reply.status_code


@pytest.mark.parametrize("moves", [12, pytest.param(80, marks=pytest.mark.soak)])
@pytest.mark.parametrize("ruleset", all_rulesets(), ids=lambda ruleset: ruleset.id)
def test_odd_parameters_and_looks_are_taken_or_refused_in_a_sentence(db, ruleset, moves):
    table_id, members = table_for(ruleset)
    rng, player, client = random.Random(moves), RandomPlayer(Dice(moves)), new_client()
    looks, tried, statuses = looks_of(ruleset), set(), set()
    for _ in range(moves):
        table = state.load(table_id)
        views = [(one, table.snapshot.view(table.seat(one.seat))) for one in members]
        on_offer = [(one, view, player.choose(view, tried)) for one, view in views]
        member, view, offer = rng.choice([one for one in on_offer if one[2]])
        request, ids = player.request(view, offer), [*table.image, *table.members]
        tried.add(request.action)
        good = {"actor": request.actor, "params": request.params, "dice": None, "expect": None}
        for _ in range(6):
            body = with_an_odd_value(good, rng, list(offer.action.params.model_fields), ids)
            with transaction.atomic():
                statuses.add(send(client, member, request.action, body))
                transaction.set_rollback(True)

        look = {name: rng.choice([*TEXTS, *ids])[:200] for name in looks if rng.random() < 0.7}
        look |= dict.fromkeys(["focus", "keep-character"], rng.choice(ids))
        with capped():
            shown = screen_of(table_id, member.seat, rng.choice(list(SCREENS)), look)
        assert isinstance(shown, str | Gone), look

        for attempt in player.requests(view, offer):
            try:
                actions.act(table_id, member.seat, attempt)
                break
            except Refusal:
                continue
    assert {200, 422} <= statuses
