import io
import json

import pytest
from django.core.management import CommandError, call_command
from django.template.loader import render_to_string

from rulesets.engine import Malformed
from sheets.core import state
from sheets.monsters import screens, services
from sheets.monsters.matching import Answer, Matcher, answered
from tests.cast import character_file
from tests.stat_blocks import GHOUL, GOBLINS, OGRES


def send(gm, text):
    return gm.api("POST", "stat-blocks", text.encode())


def ghoul(gm):
    return send(gm, GHOUL).json()[0]["file"]


def foes_command(tmp_path, content, *more):
    (path := tmp_path / "foes.txt").write_bytes(content)
    call_command("foes", path, "--ruleset", "d20-basic", *more, stdout=(out := io.StringIO()))
    return out.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_command_gives_the_sources_numbers_and_a_file(tmp_path, encoding):
    content = f"{GHOUL}\n\n{OGRES['cairn']}".encode(encoding)
    first, second = json.loads(foes_command(tmp_path, content, "--json"))
    assert (first["name"], first["read"]["hp"], first["read"]["armor_class"]) == ("Ghoul", 9, 13)
    assert (second["read"]["hp"], second["read"]["armor_class"]) == (6, None)
    assert (second["file"]["ruleset"], second["warnings"]) == ("d20-basic", [])
    assert "  Paralysis: Whoever" in foes_command(tmp_path, content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "no text"), (b"Just a story.", "No stat block"), (b"x" * 1_000_001, "1 MB at most")],
    ids=["empty", "prose", "large"],
)
def test_the_command_names_the_cause(tmp_path, content, cause):
    with pytest.raises(CommandError, match=cause):
        foes_command(tmp_path, content)


def test_too_many_blocks_are_refused(cast):
    reply = send(cast.gm, "Rat: AC 7, HD 1, ML 5\n" * 501)
    assert "501 stat blocks" in reply.json()["detail"]


def test_an_edited_foe_comes_to_the_table_and_its_words_stay_with_the_gm(cast):
    edits = {"stats": {"hp": 20}, "things": {"claw": {"damage": "1d8"}, "bite": {"remove": True}}}
    cast.gm.call("POST", "stat-blocks/to-table", {"foe": ghoul(cast.gm), "count": 2, **edits})
    first, second = cast.gm.view()["characters"]
    assert (second["name"], first["derived"]["max_hp"]) == ("Ghoul 2", 20)
    assert [one["name"] for one in first["things"]] == ["Claw", "Paralysis", "Steady"]
    assert first["things"][0]["use"]["damage"] == first["data"]["fixed"]["damage"] == "1d8"
    assert "HD 2* (9hp)" in cast.gm.call("GET", f"characters/{first['id']}/notes")[0]["text"]
    told = json.dumps([cast.player.view(), cast.player.log()])
    assert "Ghoul 1" in told and "stiff" not in told and "THAC0" not in told
    cast.gm.call("POST", "undo")
    assert cast.gm.view()["characters"] == []


def test_bad_dice_are_refused_beside_their_field(cast):
    body = {"foe": ghoul(cast.gm), "things": {"bite": {"damage": "lots"}}}
    reply = cast.gm.api("POST", "stat-blocks/to-table", body)
    assert (reply.status_code, reply.json()["field"]) == (422, "things.bite.damage")


def test_many_are_saved_together_and_replace_nothing_unasked(cast):
    cast.gm.call("POST", "/foes", character_file("Ogre"))
    read = send(cast.gm, f"{GHOUL}\n\n{OGRES['bx']}").json()
    body = {"foes": [{"foe": one["file"]} for one in read]}
    assert cast.gm.api("POST", "stat-blocks/to-library", body).status_code == 409
    assert [one["name"] for one in cast.gm.call("GET", "/foes")] == ["Ogre"]
    cast.gm.call("POST", "stat-blocks/to-library?replace=true", body)
    cast.gm.call("POST", "foes", {"name": "a ghoul"})
    assert cast.gm.view()["characters"][0]["things"][0]["name"] == "Claw"


def test_a_name_is_matched_to_the_library_before_the_starter_foes(cast):
    assert cast.gm.call("GET", "stat-blocks/match?name=giant+rats")["origin"] == "starters"
    cast.gm.call("POST", "/foes", character_file("Rat, Giant"))
    assert cast.gm.call("GET", "stat-blocks/match?name=giant+rats")["name"] == "Rat, Giant"
    assert cast.gm.api("GET", "stat-blocks/match?name=dire+wolves").status_code == 404


@pytest.mark.parametrize(
    ("answer", "hp"),
    [
        (Answer(text=GHOUL), 13),
        (Answer(like="Ogre"), 28),
        (Answer(stats={"hp": 5, "defense": 11, "attack": 1}), 5),
    ],
)
def test_an_unknown_name_is_answered_in_any_of_three_ways(cast, answer, hp):
    table = state.load(cast.gm.table)
    gm = next(seat for seat in table.snapshot.game.seats.values() if seat.is_gm)
    foe = answered(table, Matcher(table, gm), "bog wolves", answer).character
    assert (foe.name, foe.data.max_hp) == ("Bog wolf", hp)
    with pytest.raises(Malformed, match="Paste only its own"):
        answered(table, Matcher(table, gm), "imps", Answer(text=f"{GHOUL}\n\n{GOBLINS['bx']}"))


def test_a_blocks_words_stay_text_on_the_page(cast):
    text = GHOUL.replace("Whoever", "&lt;script&gt;Whoever")
    page = cast.gm.browser.post(f"/tables/{cast.gm.table}/stat-blocks/", {"text": text}).text
    assert "&lt;script&gt;Whoever" in page and "<script>" not in page


def test_the_form_for_an_unknown_name_offers_known_foes_a_block_and_numbers(cast):
    table = state.load(cast.gm.table)
    gm = next(seat for seat in table.snapshot.game.seats.values() if seat.is_gm)
    question = screens.question(table.ruleset, Matcher(table, gm), "imps")
    form = render_to_string("monsters/_question.html", {"question": question})
    assert all(one in form for one in ("<option>Ogre<", 'name="text"', 'name="stats.hp"'))


def test_a_long_text_is_read_by_a_worker(cast):
    text = "\n\n".join(GHOUL.replace("Ghoul", f"Ghoul of tomb {n}") for n in range(200))
    assert len(text) > services.QUICK_BYTES
    assert [one["read"]["hp"] for one in send(cast.gm, text).json()] == [9] * 200
