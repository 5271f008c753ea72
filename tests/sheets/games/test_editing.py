"""The builder's edits change what they are meant to, and keep the rest of the text."""

import json
import random
import tomllib

import pytest

from rulesets.engine.game_files import STARTERS, compile_game, starter
from sheets.games.editing import edits, parts, shapes
from sheets.games.services import shelf
from tests.cast import Member

TEXT = """# My game
name = "Mousers"  # for now

[sheet]
# the main one
pluck = { section = "Scores", start = 3 }  # was 2
hp = { type = "meter", max = "pluck * 2" }
fur = { type = "choice", section = "Looks", options = ["pluck", "Grey"] }

# daring
[rolls.dare]
stats = ["pluck"]
dice = "d6 + pluck + if(fur == 'pluck', 1, 0)"

[[rolls.dare.bands]]
name = "Good"  # yes
at_least = 7

[[rolls.dare.bands]]
name = "Bad"
set = { hp = "hp_max - 1" }
"""
COMMENTS = ["# My game", "# for now", "# the main one", "# was 2", "# daring", "# yes"]


def edited(text, op, *path, value="", saved=(), **more):
    edit = edits.Edit(op=op, path=path, value=value, force=True, **more)
    return edits.apply(text, edit, saved)[0]


def test_a_setting_changes_only_its_own_place():
    assert edited(TEXT, "set", "sheet", "pluck", "start", value="2d6") == TEXT.replace(
        "start = 3", 'start = "2d6"'
    )
    assert edited(TEXT, "set", "name", value="Rats") == TEXT.replace("Mousers", "Rats")


def test_a_renamed_field_keeps_its_data_and_its_formulas():
    text = edited(TEXT, "rename", "sheet", "pluck", value="Raw nerve", saved={("sheet", "pluck")})
    text = edited(text, "rename", "sheet", "hp", value="Health")
    file = compile_game(text, "game").book.file
    assert list(file.sheet) == ["raw_nerve", "health", "fur"]
    assert (file.sheet["raw_nerve"].was, file.sheet["health"].was) == (["pluck"], [])
    assert file.sheet["health"].max == "raw_nerve * 2"
    assert file.rolls["dare"].dice == "d6 + raw_nerve + if(fur == 'pluck', 1, 0)"
    assert file.rolls["dare"].stats == ["raw_nerve"]
    assert file.rolls["dare"].bands[1].set == {"health": "health_max - 1"}
    assert "# the main one\nraw_nerve = " in text


def test_a_new_field_never_takes_an_old_ones_name():
    text = edited(TEXT, "rename", "sheet", "pluck", value="Nerve", saved={("sheet", "pluck")})
    assert "pluck_2" in tomllib.loads(edited(text, "add", "sheet", value="Pluck"))["sheet"]


@pytest.mark.parametrize("name", ["Max", "D6", "力", "3 wishes", "Stat", "Kit", "Json", "Épée"])
@pytest.mark.parametrize("kind", ["number", "meter", "choice"])
def test_any_name_makes_a_field_that_works(name, kind):
    text = edited(TEXT, "add", "sheet", value=name, type=kind)
    assert name in compile_game(text, "game").book.labels.values()


def test_moving_and_removing_keep_the_others_in_their_sections():
    def sections(text):
        return [(key, one.section) for key, one in compile_game(text, "game").book.fields.items()]

    assert sections(edited(TEXT, "up", "sheet", "hp"))[:2] == [
        ("hp", "Scores"),
        ("pluck", "Scores"),
    ]
    assert sections(edited(TEXT, "down", "sheet", "hp"))[1:] == [("hp", "Looks"), ("fur", "Looks")]
    without = tomllib.loads(edited(TEXT, "remove", "sheet", "pluck"))["sheet"]
    assert without["hp"]["section"] == "Scores"
    bands = tomllib.loads(edited(TEXT, "up", "rolls", "dare", "bands", 1))["rolls"]["dare"]["bands"]
    assert [one["name"] for one in bands] == ["Bad", "Good"]


@pytest.mark.parametrize("name", STARTERS)
def test_a_starting_file_works_with_everything_renamed(name):
    text = starter(name)
    for section in ("sheet", "rolls", "tables", "things", "attacks", "conditions"):
        for key in tomllib.loads(text).get(section, ()):
            text = edited(text, "rename", section, key, value=f"New {key}")
    assert all(key.startswith("new_") for key in compile_game(text, "game").book.fields)
    assert text.count("#") == starter(name).count("#")


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_keep_every_comment_and_can_be_drawn(seed):
    chance, text = random.Random(seed), TEXT
    for _ in range(60):
        path, shape, _value = chance.choice(list(shapes.walk(shapes.whole(), tomllib.loads(text))))
        typed = chance.choice(['a "b" \\', "7", "two\nlines", "d6", "é # ]"])
        if shape.kind == "group":
            name, shape = chance.choice(list(shape.members.items()))
            path = (*path, name)
        is_box = not shape.members or (shape.kind == "list" and not shape.each.members)
        op = chance.choice(["set" if is_box else "add"] * 3 + ["up", "down", "remove"])
        text = edited(text, op, *path, value=typed)
        assert all(comment in text for comment in COMMENTS)
    for part in parts.PARTS:
        assert not parts.drawn(text, [], part, "rolls.dare")["unreadable"]


class Tab:
    def __init__(self, member, address):
        self.member, self.address = member, address
        self.send("look")

    def send(self, op, *path, **more):
        params = {"op": op, "path": path, "revision": getattr(self, "revision", ""), **more}
        reply = self.member.browser.post(f"{self.address}edit/", {"params": json.dumps(params)})
        answer = reply.json()
        if not answer.get("conflict"):
            self.revision = answer["html"].split('data-revision="')[1][:16]
        return answer


@pytest.fixture
def tab(db, jobs_in_this_process):
    member = Member("Maker")
    return Tab(member, member.browser.post("/own-games/", {"starter": "roll-under"}).url)


def test_two_tabs_add_up_and_never_overwrite_each_other(tab):
    other, third = Tab(tab.member, tab.address), Tab(tab.member, tab.address)
    tab.send("set", "name", value="Mine", before="Barrow & Bramble")
    other.send("set", "money", value="", before="coins")
    assert third.send("set", "name", value="Theirs", before="Barrow & Bramble")["conflict"]
    assert third.send("text", value="")["conflict"]
    file = tomllib.loads(tab.member.user.games.get().draft)
    assert (file["name"], "money" in file) == ("Mine", False)


def test_a_mistake_is_kept_and_stands_beside_its_field(tab):
    html = tab.send(
        "set", "rolls", "save", "dice", value="d20 + brwn", part="rolls", open="rolls.save"
    )["html"]
    assert 'value="d20 + brwn"' in html
    assert "Did you mean “brawn”?" in html.split('id="rolls-0-dice-errors"')[1][:200]
    assert tab.member.browser.get(f"{tab.address}preview/").status_code == 204
    assert 'data-line="1"' in tab.send("text", value="name = oops")["html"]


def test_every_part_and_preview_is_drawn(tab):
    for part in parts.PARTS:
        for opened in ("sheet.past", "rolls.fate", "foes.Wolf", "tables.looks", "things.Shield"):
            assert f'data-part="{part}"' in tab.send("look", part=part, open=opened)["html"]
    for show, sign in (("phone", "Brawn"), ("odds", "50%"), ("paper", "data:image")):
        assert sign in tab.member.browser.get(f"{tab.address}preview/?show={show}").text


def test_what_names_a_removed_field_goes_with_it_but_for_formulas():
    text = starter("blank")
    for key in ("mind", "coins"):
        text = edited(text, "remove", "sheet", key)
    file = compile_game(edited(text, "remove", "things", "Sword"), "game").book.file
    assert file.rolls["check"].stats == file.creation.share[0].among == ["body", "skill"]
    assert (file.money, file.creation.gear) == (None, [])
    assert sorted(file.adventures.checks) == ["con", "dex", "str"]
    left = shelf.tried(edited(text, "remove", "sheet", "defense")).mistakes
    assert [one.path for one in left] == [("attacks", "strike", "at_least")]
    text = edited(starter("two-d6"), "remove", "sheet", "shade")
    assert compile_game(text, "game").book.file.creation.share[0].values == [2, 1, 0]


def test_a_new_field_joins_its_kind_or_has_a_section_to_itself():
    text = edited(starter("blank"), "add", "sheet", value="Level")
    fields = compile_game(edited(text, "add", "sheet", value="Pack", type="slots"), "g").book.fields
    assert [(key, one.section) for key, one in fields.items()][-4:] == [
        ("level", "Scores"),
        ("about", "Who you are"),
        ("coins", "Purse"),
        ("pack", "Pack"),
    ]


def test_a_typed_step_keeps_its_sign():
    text = edited(TEXT, "set", "rolls", "dare", "bands", 1, "set", "hp", value="+1")
    assert compile_game(text, "game").book.file.rolls["dare"].bands[1].set == {"hp": "hp +1"}


def test_only_the_icon_has_icons_to_pick(tab):
    html = tab.send("look", part="game")["html"]
    assert html.count('aria-label="skull"') == 1
