"""Nothing that opens a table can be counted up to, or foreseen."""

import random
import re

import pytest
from django.apps import apps

from rulesets.engine.registry import get_ruleset
from sheets.base.ids import new_id, new_join_code
from sheets.core import tables
from sheets.core.models import Token
from sheets.play.services import tv
from tests.access.routes import patterns


@pytest.mark.parametrize(("make", "length"), [(new_id, 16), (new_join_code, 10)])
def test_ids_have_80_bits_and_join_codes_50(make, length):
    made = [make() for _ in range(2000)]
    assert len(set(made)) == len(made)
    assert [len(set(column)) for column in zip(*made, strict=True)] == [32] * length


def test_they_come_from_the_operating_system(monkeypatch):
    monkeypatch.setattr(random, "_urandom", lambda count: bytes(count))
    assert (new_id(), new_join_code()) == ("a" * 16, "a" * 10)


def test_no_address_holds_a_rows_number():
    counted = {name for route in patterns() for name in re.findall(r"int:(\w+)", route)}
    assert counted == {"number", "place"}  # of a table's night, and of a card in one's own deck


def test_keys_are_long_and_no_row_holds_one(cast):
    keys = [cast.gm.token, cast.guest.token, tv.new_key(cast.table, cast.gm.seat)]
    assert all(re.fullmatch("[0-9a-f]{32,}", key) for key in keys)
    stored = str([list(model._default_manager.values()) for model in apps.get_models()])
    assert not any(key in stored for key in keys)
    for digest in Token.objects.values_list("digest", flat=True):
        cast.anonymous.token = digest
        assert cast.anonymous.api("GET", "/tables").status_code == 401


def test_a_replaced_code_and_a_private_tables_code_open_nothing(cast):
    home = tables.home_seat(cast.player.user.pk, get_ruleset("d20-basic")).table
    fresh = cast.gm.api("POST", "join-code").json()["join_code"]
    for code, status in [(cast.code, 404), (home.join_code, 404), (fresh[:-1], 404), (fresh, 200)]:
        reply = cast.anonymous.api("POST", "/join", {"code": code, "name": "Ana"})
        assert reply.status_code == status
