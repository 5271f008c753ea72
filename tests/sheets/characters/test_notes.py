import pytest

from sheets.base.markdown import render_markdown
from tests.cast import BRAKKA


@pytest.fixture
def brakka(cast):
    return cast.player.add("Brakka", BRAKKA)


def save(member, character, text, kind="shared", version=0):
    form = {"text": text, "version": version}
    return member.browser.post(f"/characters/{character}/notes/{kind}/", form)


def texts(member, character):
    return [note["text"] for note in member.api("GET", f"characters/{character}/notes").json()]


def test_notes_saved_from_an_older_page_keep_the_damage_dealt_meanwhile(cast, brakka):
    cast.gm.do("damage", brakka, amount=3)
    save(cast.player, brakka, "owes the innkeeper")
    assert cast.gm.sees(brakka)["derived"]["hp"] == 12
    assert texts(cast.guest, brakka) == ["owes the innkeeper"]


def test_two_people_saving_the_same_text_lose_neither_version(cast, brakka):
    save(cast.gm, brakka, "cursed by the well")
    page = save(cast.player, brakka, "likes wells").content.decode()
    assert "cursed by the well" in page and "likes wells" in page
    assert texts(cast.gm, brakka) == ["cursed by the well"]
    save(cast.player, brakka, "both", version=1)
    assert texts(cast.gm, brakka) == ["both"]


def test_private_notes_stay_their_authors_even_when_the_character_changes_hands(cast, brakka):
    save(cast.player, brakka, "I am the traitor", "private")
    assert save(cast.gm, brakka, "x", "private").status_code == 403
    for seat in (None, cast.guest.seat):
        cast.gm.do("assign", brakka, seat=seat)
        for member in (cast.gm, cast.guest, cast.onlooker):
            assert "I am the traitor" not in texts(member, brakka)
    assert "I am the traitor" in texts(cast.player, brakka)


def test_others_read_but_cannot_write_and_a_foes_notes_are_the_gms(cast, brakka):
    assert save(cast.guest, brakka, "graffiti").status_code == 403
    foe = cast.gm.add("Ogre", npc=True, notes="weak to fire")
    cast.gm.do("mark", foe, shown=True)
    assert texts(cast.player, foe) == []
    assert "notes" not in cast.player.api("GET", f"characters/{foe}").json()


def test_notes_past_the_limit_are_refused(cast, brakka):
    assert save(cast.player, brakka, "x" * 50_001).status_code == 413


def test_markdown_formats_and_markup_stays_text():
    html = render_markdown("**a** <script>x</script> [b](javascript:x) ![c](http://example.org/c)")
    assert "<strong>a</strong>" in html and "&lt;script&gt;" in html
    assert 'href="javascript' not in html and "<img" not in html
