import io
import json
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.contrib.auth import get_user_model

from rulesets.engine import Refusal, Request
from rulesets.engine.files import read_character
from sheets.archives.checking import check
from sheets.characters.state import applicants_at
from sheets.core import actions, models, state
from sheets.core.models import Note
from sheets.decks.formats.files import read_deck
from sheets.decks.models import SavedDeck
from sheets.prep.models import LibraryFoe
from sheets.seats.services import leaving, seats
from tests.campaigns import Campaign
from tests.cast import Cast

pytestmark = pytest.mark.django_db
User = get_user_model()


def download(member):
    with ZipFile(io.BytesIO(member.browser.get("/accounts/download/").content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def in_folder(files, folder, ending=".json"):
    return [file for name, file in files.items() if name.startswith(folder) and ending in name]


def test_all_that_points_at_an_account_is_known_to_the_download_and_to_deleting():
    pointing = {
        model._meta.model_name
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if field.related_model is User and model._meta.app_label != "axes"
    }
    kept = {"saveddeck", "libraryfoe", "libraryadventure", "owngame"}
    assert pointing == {"seat", "token", "invitation"} | kept


def test_a_gm_downloads_files_that_can_be_imported_again():
    campaign = Campaign()
    campaign.add_the_rest()
    files = download(campaign.gm)
    (kept,) = in_folder(files, "adventures/", ".zip")
    assert b"Dust." in ZipFile(io.BytesIO(kept)).read("adventure.md")
    assert in_folder(files, "games/", ".toml") == [b'name = "Mousers"']
    assert [check(file).table.name for file in in_folder(files, "tables/")] == ["The Sunken Keep"]
    assert [read_character(file).character.name for file in in_folder(files, "foes/")] == ["Lurker"]
    assert [len(read_deck(file).deck.cards) for file in in_folder(files, "decks/")] == [2]
    assert json.loads(files["account.json"])["username"] == "GM"


def test_a_player_downloads_their_own_secrets_and_none_of_the_gms():
    campaign = Campaign()
    files = download(campaign.player)
    characters = [read_character(file) for file in in_folder(files, "characters/")]
    assert {one.character.name: one.private_notes for one in characters} == {
        "Brakka": "The player’s secret",
        "Understudy": "",
    }
    assert len(in_folder(files, "characters/", ".webp")) == 1
    everything = b"".join(files.values())
    assert b"Behind the GM" in everything
    for secret in ("Shade", "Waits in the well", campaign.player.token, "password"):
        assert secret.encode() not in everything


def test_deleting_takes_the_password(cast):
    cast.player.user.set_password("a long password")
    cast.player.user.save()
    browser = cast.player.browser
    browser.force_login(cast.player.user, "django.contrib.auth.backends.ModelBackend")
    assert browser.post("/accounts/delete/", {"password": "wrong"}).status_code == 403
    assert cast.player.api("GET", "").status_code == 200
    page = browser.post("/accounts/delete/", {"password": "a long password"}, follow=True)
    assert "Your account is deleted" in page.text
    assert cast.player.api("GET", "").status_code == 401
    assert browser.get("/accounts/download/").status_code == 302


def test_a_player_leaves_their_character_with_the_gm_and_nothing_private():
    campaign = Campaign()
    leaving.delete_account(campaign.player.user.pk)
    assert campaign.gm.sees(campaign.hero)
    campaign.gm.do("damage", campaign.hero, amount=1)
    assert not Note.objects.filter(text__contains="secret").exists()
    assert not models.Table.objects.filter(private=True).exists()
    assert not models.Seat.objects.filter(name="Player").exists()
    assert applicants_at(state.load(campaign.table)) == []


def test_a_table_passes_to_the_heir_whom_its_gm_chooses():
    campaign = Campaign()
    for leaver, heir in ((campaign.gm, campaign.player), (campaign.player, campaign.guest)):
        leaving.delete_account(leaver.user.pk, {campaign.table: heir.seat})
        assert heir.api("GET", "export").status_code == 200
        assert heir.browser.get(f"/tables/{campaign.table}/").status_code == 200
    assert not LibraryFoe.objects.exists()
    assert not SavedDeck.objects.exists()


def test_with_no_heir_chosen_the_table_closes_and_characters_go_home(cast):
    hero = cast.player.add("Brakka")
    leaving.delete_account(cast.gm.user.pk)
    assert cast.player.api("GET", "").status_code == 404
    assert not models.Table.objects.filter(private=False).exists()
    kept = models.Character.objects.get(pk=hero)
    assert kept.table.private and kept.owner.user == cast.player.user


def test_an_heir_who_has_left_meanwhile_stops_the_deletion(cast):
    seats.remove(cast.table, cast.gm.seat, cast.player.seat)
    with pytest.raises(Refusal, match="choose again"):
        leaving.delete_account(cast.gm.user.pk, {cast.table: cast.player.seat})
    assert cast.gm.api("GET", "").status_code == 200


def test_a_bot_plays_on_for_a_host_who_leaves_amid_a_game():
    cast = Cast("bullet-poker")
    actions.act(cast.table, cast.gm.seat, Request(action="start"))
    before = state.load(cast.table).members[cast.gm.seat]
    leaving.delete_account(cast.gm.user.pk)
    members = state.load(cast.table).members
    assert members[cast.gm.seat].seat.bot
    assert members[cast.gm.seat].epoch > before.epoch, "its open pages are shut out"
    assert members[cast.player.seat].seat.host
