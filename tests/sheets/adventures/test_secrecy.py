"""None of an adventure reaches a player, by page, socket or API, until it is shown."""

import pytest

from sheets.core import state
from sheets.play.live.viewers import Viewer, updates
from tests.cast import BRAKKA
from tests.pictures import picture_file
from tests.sheets.adventures.crypt import Running

pytestmark = pytest.mark.usefixtures("jobs_in_this_process")
PLANTED = """# Xyzzy title

Xyzzy introduction.

## 1. Hall (Xyzzy aside)
> A plain hall.

Xyzzy prose. DEX 15 or 1d4 damage. Treasure: 30 sp. Roll on Xyzzy table. It takes 1d6 turns.
2 goblins wait. A secret door leads to 2.

> Xyzzy, to be read later.

## 2. Xyzzy vault
Xyzzy.

## Xyzzy table (d2)
1. Xyzzy one
2. Xyzzy two
"""


def heard_by(cast, member, hero, adventure_id):
    """Everything, even for someone who asks their socket for the GM's pages."""
    epoch = state.load(cast.table).members[member.seat].epoch
    look = {"keep-character": hero, "keep-read": f"{adventure_id}/2"}
    screens = ["tv"] if member is cast.gm else ["table", "character", "tv"]
    viewers = [Viewer(cast.table, member.seat, epoch, screen, look) for screen in screens]
    heard = updates(cast.table, viewers)
    if member is not cast.gm:
        heard.append(member.browser.get(f"/tables/{cast.table}/").text)
        heard += [member.api("GET", path).text for path in ("", "log", "exploration", "nights")]
    return "".join(heard)


def test_only_what_is_shown_is_seen(cast):
    hero = cast.player.add("Brakka", BRAKKA)
    cast.gm.call("POST", "nights")
    planted = Running(cast.gm, PLANTED)
    steps = [
        lambda: planted.enter("1"),
        lambda: planted.show("1"),
        *(
            lambda kind=kind: planted.press("1", kind)
            for kind in ("check", "loot", "table", "roll")
        ),
        lambda: cast.gm.call("POST", "exploration/tick", {"id": planted.id, "what": "2"}),
        lambda: planted.press("1", "foes"),
        *[lambda: cast.gm.call("POST", "undo")] * 4,
    ]
    for step in steps:
        step()
        for member in (cast.player, cast.onlooker, cast.gm):
            heard = heard_by(cast, member, hero, planted.id)
            assert "xyzzy" not in heard.lower() and planted.id not in heard
    assert "A plain hall." in heard_by(cast, cast.gm, hero, planted.id)


def test_what_is_written_after_a_passage_is_shown_is_not_shown(cast):
    planted = Running(cast.gm, PLANTED)
    planted.show("1")
    cast.gm.call("PUT", f"{planted.path}/places/1", {"text": "> A plain hall. Xyzzy."})
    assert cast.player.call("GET", "exploration")["shown"]["text"] == "A plain hall."


def test_a_picture_is_the_players_only_while_it_is_on_show(cast):
    planted = Running(cast.gm, PLANTED)
    pictured = cast.gm.call("POST", f"{planted.path}/places/1/pictures", picture_file())
    [picture] = pictured["pictures"].values()

    def status():
        return cast.player.api("GET", f"adventure-pictures/{picture}").status_code

    assert status() == 404
    cast.gm.call("POST", "exploration/show", {"id": planted.id, "what": picture})
    assert status() == 200
    cast.gm.call("POST", "undo")
    assert status() == 404


def test_what_is_undone_is_taken_back_from_everyone_but_the_gm(cast):
    hero = cast.player.add("Brakka", BRAKKA)
    planted = Running(cast.gm, "## 1. Xyzzy\n> Xyzzy.\n\nTreasure: a Xyzzy.\n\n## 2. Hall\nDust.")
    planted.enter("1")
    planted.show("1")
    planted.press("1", "loot")
    for verb in ["undo"] * 3 + ["redo"] * 3:
        cast.gm.call("POST", verb)
    assert sum("Xyzzy" in line for line in cast.player.log()) == 3
    for _step in range(3):
        cast.gm.call("POST", "undo")
    for member in (cast.player, cast.onlooker, cast.gm):
        assert "Xyzzy" not in heard_by(cast, member, hero, planted.id)
    assert "Xyzzy" not in cast.player.api("GET", "journal?q=xyzzy").text
    assert "undoes: The party enters Xyzzy." in cast.gm.log()[-1]
