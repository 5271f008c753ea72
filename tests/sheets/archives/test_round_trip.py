import json
import re

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rulesets.engine.game_files import starter
from sheets.archives import imports, limits
from sheets.archives.checking import check
from sheets.archives.export import table_as_file
from sheets.core import models
from sheets.core.models import Note
from sheets.play.services import tv
from sheets.prep.models import LibraryFoe
from sheets.seats.services import seat_keys
from tests.campaigns import RPGS, Campaign, play_on
from tests.cast import Cast, Member
from tests.sheets.games.test_playing import seated

pytestmark = pytest.mark.django_db

# For each model: the way to its table, the fields that a table file carries, and those it does not.
PREPARED = "table", "id table name text created", "version"
TRAVELS = {
    "table": (
        "pk",
        "id name ruleset document created",
        "private join_code revision has_redo updated deleted parting",
    ),
    "seat": (
        "table",
        "id table name role host tv real_dice heroes_only removed created",
        "user bot epoch custody word word_tries word_tried",
    ),
    "character": ("table", "id table document archived name owner npc", "offered_to declined"),
    "note": ("character__table", "character author text", "id version"),
    "portrait": ("character__table", "character image", "key"),
    "entry": (
        "table",
        "key table seat action created events readers characters facts undone",
        "id request_key images revealing",
    ),
    "night": ("table", "table number title first last written", "id opening"),
    "gmnote": PREPARED,
    "randomtable": ("table", f"{PREPARED[1]} notice", "version"),
    "encounter": ("table", f"{PREPARED[1]} foes", "version"),
    "handout": ("table", f"{PREPARED[1]} image shown_to_all shown_at", "version"),
    "handout_shown_to": ("handout__table", "handout seat", "id"),
    "compendiumentry": (
        "table",
        "table name document on_sale proposer proposed_for created",
        "id version",
    ),
    "tableadventure": PREPARED,
    "adventurepicture": ("adventure__table", "adventure name image", "id"),
    "tablemap": ("adventure__table", "adventure tag position level picture", "id version pointer"),
    "libraryfoe": ("owner__seats__table", "ruleset name document", "id owner"),
}
# An account's, or good on this server alone. A stay travels in another form: see test_stays.py.
STAYS = {"token", "saveddeck", "deckpicture", "claim", "locker", "stay", "libraryadventure"}
STAYS |= {"nightsheets"}  # what was printed from this server
# Made anew from the game's text, which a table's file carries: see games/test_versions.py.
STAYS |= {"gametext", "owngame", "gameversion"}
ORDERS = {"number": "number", "name": "name", "text": "text", "character": "character__name"}
ID = re.compile(r"\b[a-z0-9]{16}\b")


def rows_of(table_id):
    """All that should travel, with each id replaced by the order in which it first appears."""
    found = {}
    for name, (way, carried, _) in TRAVELS.items():
        fields = [f"{f}__key" if f in ("first", "last") else f for f in carried.split()]
        order = [key for field, key in ORDERS.items() if field in fields] or ["pk"]
        rows = apps.get_model("sheets", name).objects.filter(**{way: table_id}).order_by(*order)
        found[name] = list(rows.values(*fields))
    numbers = {}
    text = ID.sub(
        lambda one: f"#{numbers.setdefault(one[0], len(numbers))}", json.dumps(found, default=repr)
    )
    found = json.loads(text)
    for entry in found["entry"]:  # these are sorted by id
        entry |= {key: set(entry[key].split()) for key in ("readers", "characters")}
    return found


def export(member):
    reply = member.api("GET", "export")
    assert reply.status_code == 200, reply.content
    return reply.content


def imported(content, name="Heir"):
    """As the API does it, but in this process."""
    member = Member(name)
    member.table = imports.store(member.user.pk, check(content)).id
    member.seat = models.Seat.objects.get(table=member.table, host=True).id
    return member


def drop_what_stays_behind(campaign):
    tv.revoke(*campaign.as_gm)
    Note.objects.filter(author=campaign.player.seat).delete()
    models.Entry.objects.filter(events__contains="Behind the GM").delete()


def give_the_recap_a_fact(campaign):
    """In the other games the campaign's fight does."""
    gm = campaign.gm
    if campaign.ruleset.id == "card-rpg":
        troll = gm.add("Troll", {"foe": {"target": 1, "successes": 1}}, npc=True)
        gm.do("damage", troll, amount=1)
    elif campaign.ruleset.id == "deeds-and-doers":
        gm.do("call-deed", campaign.hero, risk="a fall", expression="d6")
        for kind, answer in [("deed", {}), ("outcome", {"outcome": "She made it."})]:
            (prompt,) = [one for one in gm.view()["prompts"] if one["kind"] == kind]
            gm.do("answer", prompt=prompt["id"], **answer)


def test_every_model_and_field_either_travels_or_is_known_to_stay():
    found = apps.get_app_config("sheets").get_models(include_auto_created=True)
    assert {
        model._meta.model_name: {field.name for field in model._meta.concrete_fields}
        for model in found
        if model._meta.model_name not in STAYS
    } == {name: {*carried.split(), *left.split()} for name, (_, carried, left) in TRAVELS.items()}


@pytest.mark.parametrize("game", RPGS)
def test_an_imported_table_has_all_that_the_exported_one_had(game):
    campaign = Campaign(game)
    give_the_recap_a_fact(campaign)
    campaign.add_the_rest()
    campaign.gm.call("PATCH", f"seats/{campaign.gm.seat}", {"heroes_only": True})
    heir = imported(export(campaign.gm))
    drop_what_stays_behind(campaign)
    before = rows_of(campaign.table)
    assert rows_of(heir.table) == before
    for name, rows in before.items():  # or a field could be lost unseen, by being empty here
        assert all(any(row[field] for row in rows) for field in rows[0]), name


@pytest.mark.parametrize("seeds", [1, pytest.param(6, marks=pytest.mark.soak)])
@pytest.mark.parametrize("game", RPGS)
def test_any_state_of_play_survives_the_trip_and_plays_on(game, seeds):
    gm = Campaign(game).gm
    for seed in range(seeds):
        assert play_on(gm.table, 25, seed)
        heir = imported(export(gm), f"Heir{seed}")
        assert ID.sub("", json.dumps(heir.view()["characters"])) == ID.sub(
            "", json.dumps(gm.view()["characters"])
        )
        assert heir.log() == gm.log()
        gm = heir
    assert play_on(gm.table, 15, seeds)


def test_a_table_of_a_game_of_ones_own_brings_its_game():
    gm = seated(starter("roll-under"))
    gm.do("add-foes", name="2 wolves")
    assert play_on(gm.table, 25)
    heir = imported(export(gm))
    before, after = rows_of(gm.table), rows_of(heir.table)
    assert (after["table"], after["character"]) == (before["table"], before["character"])
    (game,) = heir.user.games.all()
    assert game.draft == game.versions.get().source.text == starter("roll-under")
    assert play_on(heir.table, 15)


def test_a_player_gets_their_seat_back_with_its_character_and_its_waiting_roll():
    campaign = Campaign()
    reply = campaign.outsider.api("POST", "/tables/import", export(campaign.gm))
    table = reply.json()["id"]
    seat_named = dict(models.Seat.objects.filter(table=table).values_list("name", "id"))
    guest = Member("Guest", table, account=False)
    guest.token = seat_keys.renew(table, seat_named["GM"], seat_named["Guest"])
    assert "Shade" not in json.dumps(guest.view())
    events = guest.do("answer", prompt=guest.view()["prompts"][0]["id"], faces=[6, 6, 5])
    assert events[-1]["rolls"][0]["total"] == 17
    assert campaign.guest.view()["prompts"], "the first table is left alone"
    campaign.guest.table = campaign.player.table = table
    assert campaign.guest.api("GET", "").status_code == 404
    assert campaign.player.api("GET", "").status_code == 404


def test_the_file_holds_no_key_and_nothing_that_the_gm_may_not_read():
    campaign = Campaign()
    text = export(campaign.gm).decode()
    digests = models.Token.objects.values_list("digest", flat=True)
    for secret in ["player’s secret", "Behind the GM", "Understudy", campaign.code, *digests]:
        assert secret not in text
    assert "For the GM" in text


def test_only_a_gm_exports_and_only_an_account_imports(cast):
    people = [cast.player, cast.guest, cast.onlooker, cast.outsider, cast.anonymous]
    assert [one.api("GET", "export").status_code for one in people] == [403, 403, 403, 404, 401]
    assert Cast("valley-of-evil", "V").gm.api("GET", "export").status_code == 403
    assert cast.guest.api("POST", "/tables/import", export(cast.gm)).status_code == 403


def test_a_foe_never_replaces_one_of_its_name_and_is_not_added_twice():
    campaign = Campaign()
    content = export(campaign.gm)
    changed = content.replace(b"Waits in the well", b"Has moved on")
    for file in (content, changed, changed):
        imports.store(campaign.gm.user.pk, check(file))
    foes = dict(LibraryFoe.objects.values_list("name", "document"))
    assert {name: json.loads(foe)["notes"] for name, foe in foes.items()} == {
        "Lurker": "Waits in the well",
        "Lurker (imported)": "Has moved on",
    }


def test_a_table_too_large_to_import_says_so_when_it_is_exported(cast, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 100)
    reply = cast.gm.api("GET", "export")
    assert reply.status_code == 409
    assert "could not be imported" in reply.json()["detail"]


def test_queries_do_not_grow_with_the_table():
    campaign, counts = Campaign(), []
    for round_ in range(2):
        heir = Member(f"Heir{round_}")
        with CaptureQueriesContext(connection) as queries:
            imports.store(heir.user.pk, check(table_as_file(*campaign.as_gm)))
        counts.append(len(queries))
        for number in range(5):
            campaign.gm.add(f"Extra {number}", notes="More")
    assert counts[0] == counts[1]
