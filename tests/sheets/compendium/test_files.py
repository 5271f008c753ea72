"""Compendium files, spreadsheets, the pack, and table files."""

import pytest

from tests.cast import Cast
from tests.rulesets.d20_basic.armory import RING

pytestmark = pytest.mark.usefixtures("jobs_in_this_process")
PACK = "compendium/packs/spells-and-wonders"


def things(member, path="compendium"):
    return [one["thing"] for one in member.call("GET", path)]


def test_the_pack_has_a_dozen_of_each_and_is_added_once(cast):
    assert len(cast.gm.call("POST", PACK)["added"]) == 24
    assert cast.gm.call("POST", PACK)["added"] == []
    assert sum(one.get("kind") == "ability" for one in things(cast.gm)) == 12
    assert things(cast.player) == []


@pytest.mark.parametrize("extension", ["json", "csv", "xlsx"])
def test_a_compendium_reaches_another_table_whole(cast, extension):
    cast.gm.call("POST", PACK)
    odd = {"name": "=1+1", "description": 'Two\n"lines"', "price": 0, "bonuses": {"dex": -2}}
    cast.gm.call("POST", "compendium", {"thing": odd})
    other = Cast(prefix="Other")
    other.gm.call(
        "POST", "compendium/file", cast.gm.api("GET", f"compendium/file.{extension}").content
    )
    assert things(other.gm) == things(cast.gm)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("mark", ",;\t")
def test_a_spreadsheet_reads_as_people_write_it(cast, mark, encoding):
    text = "My loot\r\n\r\nItem|COST (sp)|Bonus|For sale\r\n\r\n Épée |25 sp|Defense +1|x\r\n"
    cast.gm.call("POST", "compendium/file", text.replace("|", mark).encode(encoding))
    assert things(cast.player) == [{"name": "Épée", "price": 25, "bonuses": {"defense": 1}}]


def test_a_total_and_a_code_fence_are_no_things(cast):
    text = "```csv\nname,price\nAxe,1\N{NO-BREAK SPACE}500\nTotal,1500\n```\n"
    report = cast.gm.call("POST", "compendium/file", text.encode())
    assert things(cast.gm) == [{"name": "Axe", "price": 1500}]
    assert report["notes"] == ["Row 4 looks like a total and was left out."]


def test_one_bad_row_refuses_the_file_and_is_named(cast):
    reply = cast.gm.api("POST", "compendium/file", b"name,damage\nAxe,1d8\nRod,lots\n")
    assert reply.json()["detail"].startswith("Row 3, damage: Type a whole number, or dice")
    assert things(cast.gm) == []


def test_a_file_overwrites_only_its_own_rows_unless_asked(cast):
    cast.gm.call("POST", "compendium", {"thing": RING})
    theirs = b"name,bonuses\nring of protection,+3 Defense\n"
    assert cast.gm.call("POST", "compendium/file", theirs)["left"] == ["Ring of protection"]
    edited = cast.gm.api("GET", "compendium/file.csv").content.replace(b"+1 Def", b"+2 Def")
    cast.gm.call("POST", "compendium/file", edited)
    assert things(cast.gm)[0]["bonuses"] == {"defense": 2}
    cast.gm.call("POST", "compendium/file?replace=true", theirs)
    assert things(cast.gm)[0]["bonuses"] == {"defense": 3}


def test_a_table_file_keeps_things_and_proposals(cast):
    cast.gm.call("POST", "compendium", {"thing": RING | {"price": 5}, "on_sale": True})
    wish = {"thing": {"name": "Wish"}, "character": cast.player.add("Ann")}
    cast.player.call("POST", "compendium/proposals", wish)
    cast.gm.table = cast.gm.call("POST", "/tables/import", cast.gm.api("GET", "export").content)[
        "id"
    ]
    assert [one["on_sale"] for one in cast.gm.call("GET", "compendium")] == [True]
    (proposal,) = cast.gm.call("GET", "compendium/proposals")
    cast.gm.call("POST", f"compendium/proposals/{proposal['id']}/accept")
    assert "Ann gains Wish." in cast.gm.log()


def test_the_card_rpgs_own_cards_come_back_from_a_spreadsheet(db):
    cast = Cast("card-rpg")
    lamp = {"name": "Moon lamp", "description": "It shows old footprints."}
    assert cast.gm.call("POST", "compendium", {"thing": lamp}) is None

    def exported():
        return cast.gm.browser.get(f"/print/cards/deck.csv?deck=table:{cast.table}/own").content

    edited = exported().replace(b"old footprints", b"new footprints")
    assert b"new footprints" in edited
    cast.gm.call("POST", "compendium/file", edited)
    assert exported() == edited


def test_a_proposal_in_the_card_rpg_arrives_as_a_card(db):
    cast = Cast("card-rpg")
    cast.player.do("random-character")
    hero = cast.player.view()["characters"][0]["id"]
    wish = {"thing": {"name": "Moon lamp", "description": "It glows."}, "character": hero}
    proposal = cast.player.call("POST", "compendium/proposals", wish)["id"]
    cast.gm.call("POST", f"compendium/proposals/{proposal}/accept")
    assert "Moon lamp" in str(cast.player.sees(hero)["data"])
    assert things(cast.gm, "compendium/proposals") == []
