"""What is printed for a table that plays on paper."""

import pytest

from sheets.archives import imports
from sheets.archives.checking import check
from sheets.core import state
from tests.every_rpg import RPGS, gm_of
from tests.pdfs import text_of

pytestmark = pytest.mark.usefixtures("jobs_in_this_process")


def printed(gm, path):
    reply = gm.api("GET", path)
    assert reply.status_code == 200, reply.content
    return text_of(reply.content)


def changed(gm):
    text = printed(gm, "changed.pdf").casefold()
    return [name for name in ("Aldo", "Brisa", "Corin") if name.casefold() in text]


def test_only_the_sheets_that_differ_after_a_night_are_printed(cast):
    gm = cast.gm
    aldo, brisa, corin = (gm.add(name, {"level": 3}) for name in ("Aldo", "Brisa", "Corin"))
    gm.call("POST", "nights")
    assert gm.api("GET", "changed.pdf").status_code == 409
    gm.do("damage", aldo, amount=2)
    gm.do("damage", brisa, amount=2)
    gm.do("heal", brisa, amount=2)
    gm.call("POST", "nights/end")
    assert changed(gm) == changed(gm) == ["Aldo"]

    gm.do("add-silver", corin, amount=5)
    gm.call("POST", "nights")
    gm.call("POST", "nights/end")
    assert changed(gm) == ["Corin"]


@pytest.mark.parametrize("game", RPGS)
def test_in_every_game_a_character_is_typed_in_and_printed_once_it_changes(db, game):
    gm = gm_of(game)
    assert 'data-act="type-in-character"' in gm.browser.get(f"/tables/{gm.table}/").text
    for name in ("Aldo", "Brisa"):
        gm.do("type-in-character", name=name)
    brisa = gm.view()["characters"][1]["id"]
    gm.call("POST", "nights")
    gm.do("give-thing", brisa, thing={"name": "Lantern"})
    assert changed(gm) == ["Brisa"]


def test_real_dice_for_the_heroes_travel_in_a_table_file(cast):
    gm = cast.gm
    gm.call("PATCH", f"seats/{gm.seat}", {"real_dice": True, "heroes_only": True})
    table = imports.store(cast.outsider.user.pk, check(gm.api("GET", "export").content))
    assert state.load(table.id).snapshot.game.gm.takes_called_rolls


def test_with_nothing_to_print_the_table_says_so(cast):
    url = f"/tables/{cast.table}/notes.pdf"
    page = cast.gm.browser.get(url, headers={"Accept": "text/html"}, follow=True)
    assert "There are no notes yet" in page.text


def test_long_notes_and_tables_print_whole(cast):
    gm = cast.gm
    text = "\n\n".join(f"Secret{number} " + "word " * 30 for number in range(60))
    note = gm.call("POST", "gm-notes", {"name": "The mayor", "text": text})
    gm.call("POST", "gm-notes", {"name": "Other", "text": "Elsewhere"})
    rows = "\n".join(f"{n} " + "long " * 40 * (n == 3) + f"thing{n}x" for n in range(1, 101))
    gm.call("POST", "random-tables", {"name": "Pockets", "text": rows})
    one = printed(gm, f"notes.pdf?id={note['id']}")
    assert "Secret59" in one and "Elsewhere" not in one
    assert "Elsewhere" in printed(gm, "notes.pdf")
    table = printed(gm, "random-tables.pdf")
    assert [n for n in range(1, 101) if f"thing{n}x" not in table] == []
