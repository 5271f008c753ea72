import io
import zipfile
from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from rulesets.engine.registry import get_ruleset
from sheets.archives import account
from sheets.characters.services import offers
from sheets.core import tables
from sheets.core.models import Character, Entry, Table
from sheets.play.services import bots
from sheets.seats.services import seats
from sheets.trash.services import deleted_tables
from tests.cast import BRAKKA, Cast


def delete(cast, days_ago=0):
    cast.gm.call("DELETE", "")
    when = timezone.now() - timedelta(days=days_ago)
    Table.with_deleted.filter(pk=cast.table).update(deleted=when)


def restore(cast):
    return cast.gm.call("POST", f"/deleted-tables/{cast.table}/restore")


def game_of(member):
    return {key: value for key, value in member.view().items() if key != "expect"}


def row_counts():
    models = apps.get_app_config("sheets").get_models(include_auto_created=True)
    return {model.__name__: model._base_manager.count() for model in models}


def test_a_deleted_table_is_gone_for_everyone(cast):
    wren = cast.guest.add("Wren")
    delete(cast)
    for member in (cast.gm, cast.player, cast.guest, cast.onlooker):
        assert member.api("GET", "").status_code == 404
        assert member.call("GET", "/tables") == []
        assert member.browser.get(f"/characters/{wren}/").status_code == 404
        assert member.browser.get(f"/join/{cast.code}/").status_code == 404
        assert ("Sunken Keep" in member.browser.get("/").text) == (member is cast.gm)
    assert cast.outsider.api("POST", "/join", {"code": cast.code, "name": "X"}).status_code == 404


def test_a_fight_goes_on_where_it_stopped(cast):
    brakka = cast.player.add("Brakka", BRAKKA)
    cast.guest.add("Wren")
    cast.gm.add("Ogre", npc=True)
    cast.gm.do("start-fight")
    cast.gm.do("damage", brakka, amount=2)
    before = [game_of(member) for member in (cast.gm, cast.player, cast.guest)]
    delete(cast, days_ago=29)
    assert Character.objects.get(pk=brakka).table.private
    [listed] = cast.gm.call("GET", "/deleted-tables")
    assert listed["name"] == "The Sunken Keep"
    deleted_tables.purge()

    assert restore(cast)["stayed_away"] == []
    assert [game_of(member) for member in (cast.gm, cast.player, cast.guest)] == before
    assert cast.gm.call("GET", "/deleted-tables") == []
    cast.outsider.join(cast.code)


def test_a_character_that_changed_at_home_comes_back_as_it_is_now(cast):
    brakka = cast.player.add("Brakka", BRAKKA)
    delete(cast)
    cast.player.table = Character.objects.get(pk=brakka).table_id
    cast.player.do("damage", brakka, amount=2)
    hurt = cast.player.sees(brakka)["data"]
    restore(cast)
    assert cast.gm.sees(brakka)["data"] == hurt


def test_a_character_that_has_joined_another_table_stays_there(cast):
    brakka, tam = cast.player.add("Brakka"), cast.player.add("Tam")
    delete(cast)
    other = Cast(prefix="Other")
    cast.player.join(other.code)
    row = Character.objects.get(pk=brakka)
    offers.offer(row.table_id, row.owner_id, brakka, other.table)
    offers.decide(other.table, other.gm.seat, brakka, accept=True)
    assert restore(cast)["stayed_away"] == ["Brakka"]
    assert other.gm.sees(brakka) and cast.gm.sees(tam) and not cast.gm.sees(brakka)


def test_kept_characters_come_back_with_their_deleted_home(cast):
    game, user = get_ruleset("d20-basic"), cast.player.user.pk
    home = cast.player.table = tables.home_seat(user, game).table_id
    kept = cast.player.add("Kept")
    cast.player.call("DELETE", "")
    assert tables.home_seat(user, game).table_id != home
    assert kept not in cast.player.browser.get(f"/tables/{cast.table}/").text
    cast.player.call("POST", f"/deleted-tables/{home}/restore")
    assert kept in cast.player.browser.get("/").text


def test_a_guest_who_runs_a_table_can_bring_it_back(cast):
    cast.gm.call("PATCH", f"seats/{cast.guest.seat}", {"role": "gm"})
    cast.guest.call("DELETE", "")
    deleted_tables.purge()
    assert cast.gm.api("POST", f"/deleted-tables/{cast.table}/restore").status_code == 404
    assert "Bring back" in cast.guest.browser.get("/").text
    assert cast.guest.browser.post(f"/deleted-tables/{cast.table}/restore/").status_code == 302
    assert cast.gm.view()["name"] == "The Sunken Keep"


def test_bots_wait_while_their_table_is_deleted(db):
    cast = Cast("bullet-poker")
    seats.add_bot(cast.table, cast.gm.seat)
    delete(cast)
    assert bots.tables_with_bots() == []
    restore(cast)
    assert bots.tables_with_bots() == [cast.table]


def test_a_players_download_leaves_a_deleted_table_out(cast):
    delete(cast)
    download = zipfile.ZipFile(io.BytesIO(account.account_as_zip(cast.player.user.pk)))
    assert download.namelist() == ["account.json"]
    assert b"Sunken" not in download.read("account.json")


@pytest.mark.parametrize("how", ["30 days pass", "for good", "the account goes"])
def test_a_table_that_nobody_can_bring_back_is_purged_and_no_other(db, how):
    Cast(prefix="Other").guest.add("Stays")
    expected = row_counts()
    cast = Cast()
    cast.guest.add("Wren")
    cast.gm.call("POST", "nights", {"title": "One"})
    cast.gm.call("POST", "handouts", {"name": "Map", "text": "X marks it."})
    delete(cast, days_ago=30 if how == "30 days pass" else 0)
    if how == "for good":
        cast.gm.call("DELETE", f"/deleted-tables/{cast.table}")
    if how == "the account goes":
        cast.gm.user.delete()
    else:
        assert cast.gm.api("POST", f"/deleted-tables/{cast.table}/restore").status_code == 404
    deleted_tables.purge()
    assert row_counts() | {"Token": 0} == expected | {"Token": 0}  # accounts keep their tokens


def test_no_statement_of_deleting_or_purging_touches_more_than_a_batch(cast, monkeypatch):
    monkeypatch.setattr(deleted_tables, "PAUSE_SECONDS", 0)
    Entry.objects.bulk_create(
        Entry(table_id=cast.table, seat_id=cast.gm.seat, events="[]") for _ in range(1000)
    )
    touched = []

    def count(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if sql.startswith(("DELETE", "UPDATE")):
            touched.append(context["cursor"].rowcount)
        return result

    with connection.execute_wrapper(count):
        delete(cast, days_ago=30)
        assert sum(touched) < 10
        deleted_tables.purge(stopped=lambda: sum(touched) > 100)
        assert 700 < Entry.objects.count() < 1000
        deleted_tables.purge()
    assert max(touched) <= deleted_tables.ENTRIES_A_BATCH
    assert not Table.with_deleted.exists()
