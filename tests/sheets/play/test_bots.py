import pytest

from rulesets.engine.registry import get_ruleset
from sheets.core import state, tables
from sheets.play.services import bots
from sheets.seats.services import seats
from tests.cast import Member


@pytest.fixture
def host(db):
    """A game of Bullet Poker under way, in which bots play every seat, the host's too."""
    host = Member("Host")
    seat = tables.create(host.user.pk, get_ruleset("bullet-poker"), "Saloon")
    host.table, host.seat = seat.table_id, seat.id
    seats.add_bot(host.table, host.seat)
    seats.add_bot(host.table, host.seat)
    host.do("start")
    seats.update(host.table, host.seat, host.seat, seats.SeatChanges(bot=True))
    return host


def calls(host):
    return [text for text in host.log() if text.endswith(("stands.", "folds."))]


def test_a_move_is_one_logged_action_by_the_bot_whose_turn_it_is(host):
    table = state.load(host.table)
    dealer = table.seat(host.view()["state"]["dealer"])
    assert bots.ready(table) == [dealer.id]
    bots.move(host.table, table.revision)
    assert [text.rsplit(" ", 1)[0] for text in calls(host)] == [dealer.name]


def test_two_processes_that_wait_for_the_same_move_make_it_once(host):
    revision = state.load(host.table).revision
    bots.move(host.table, revision)
    bots.move(host.table, revision)
    assert len(calls(host)) == 1


def test_a_bot_leaves_alone_a_seat_that_was_taken_back_during_its_pause(host):
    while host.view()["state"]["active"] != host.seat:
        bots.move(host.table, state.load(host.table).revision)
    revision, before = state.load(host.table).revision, calls(host)
    seats.update(host.table, host.seat, host.seat, seats.SeatChanges(bot=False))
    bots.move(host.table, revision)
    assert (calls(host), bots.ready(state.load(host.table))) == (before, [])


def test_a_restart_looks_only_at_tables_with_bots(host, cast):
    assert bots.tables_with_bots() == [host.table]
