import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import escape

from rulesets.engine.registry import all_rulesets
from sheets.core import state
from tests.cast import Cast, character_file

MARKUP = "<img src=x>\"'&"
RPGS = [ruleset.id for ruleset in all_rulesets() if ruleset.is_rpg]


@pytest.mark.parametrize("ruleset", RPGS)
def test_a_demo_opens_in_one_request_and_every_sheet_in_it_shows(cast, ruleset):
    page = cast.gm.browser.post("/tables/new/", {"ruleset": ruleset, "demo": "1"}, follow=True)
    table = state.load(page.resolver_match.kwargs["table_id"])
    assert table.snapshot.game.party
    for character in table.snapshot.game.characters:
        assert cast.gm.browser.get(f"/characters/{character}/").status_code == 200


@pytest.mark.parametrize("ruleset", RPGS)
def test_names_stay_text_on_every_page(db, ruleset):
    cast = Cast(ruleset)
    cast.gm.api("PATCH", "", {"name": MARKUP})
    cast.player.api("PATCH", f"seats/{cast.player.seat}", {"name": MARKUP})
    character = cast.player.add(MARKUP, conditions=[MARKUP])
    cast.guest.add(MARKUP)
    cast.gm.attempt("start-fight")
    paths = [
        f"/tables/{cast.table}/",
        f"/tables/{cast.table}/settings/",
        f"/characters/{character}/",
    ]
    for member in (cast.gm, cast.player, cast.onlooker):
        for path in ("/", *paths):
            page = member.browser.get(path).content.decode()
            assert "&lt;img src=x&gt;" in page and "<img src=x" not in page, path


def test_a_download_has_a_safe_name(cast):
    character = cast.player.add('Мирон "x"/..\\')
    header = cast.player.browser.get(f"/characters/{character}/export/")["Content-Disposition"]
    assert header == "attachment; filename*=utf-8''%D0%BC%D0%B8%D1%80%D0%BE%D0%BD-x.json"


def test_pages_have_a_strict_policy_and_load_nothing_from_elsewhere(cast):
    page = cast.gm.browser.get(f"/tables/{cast.table}/")
    policy = page["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "unsafe" not in policy
    assert not re.findall(r'(?:src|href)="(?:https?:)?//', page.content.decode())


def test_an_uploaded_character_is_kept_and_a_bad_file_is_explained(cast):
    def upload(content):
        form = {"file": SimpleUploadedFile("hero.json", content)}
        return cast.player.browser.post("/characters/import/", form, headers={"HX-Request": "true"})

    bad = upload(json.dumps(character_file("Pell", {"scores": {"str": 25}})).encode())
    assert "scores.str" in json.loads(bad["HX-Trigger"])["refused"]["detail"]
    good = upload(json.dumps(character_file("Pell")).encode())
    assert "Pell" in cast.player.browser.get(good["HX-Redirect"]).content.decode()
    assert cast.outsider.browser.get(good["HX-Redirect"]).status_code == 404


def test_the_invite_panel_says_how_to_let_phones_in(cast, settings, monkeypatch):
    def panel():
        reply = cast.gm.browser.get(f"/tables/{cast.table}/invite/", headers={"Host": "localhost"})
        return reply.content.decode()

    assert "make run LAN=1" in panel()
    settings.ON_LAN = True
    monkeypatch.setattr("sheets.base.addresses.lan_addresses", lambda: ["192.0.2.7"])
    assert "make run LAN=1" not in panel()
    assert f"http://192.0.2.7:80/join/{cast.code}/" in panel()


@pytest.mark.parametrize("ruleset", all_rulesets(), ids=lambda ruleset: ruleset.id)
def test_anyone_can_read_a_games_rules_and_its_credit(client, ruleset):
    page = client.get(f"/games/{ruleset.id}/").content.decode()
    assert escape(ruleset.credit) in page
