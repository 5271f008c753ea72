import pytest
from markdown_it import MarkdownIt

from sheets.core import log
from sheets.journal.services import journal
from sheets.journal.services.plain_text import as_text
from tests.cast import BRAKKA


def search(member, **query):
    reply = member.browser.get(
        f"/api/v1/tables/{member.table}/journal",
        query,
        headers={"Authorization": f"Bearer {member.token}"},
    )
    assert reply.status_code == 200, reply.content
    return reply.json()


def found(member, **query):
    entries = search(member, **query)["entries"]
    return [event["text"] for entry in entries for event in entry["events"]]


@pytest.fixture
def brakka(cast):
    return cast.player.add("Brakka", BRAKKA)


def test_each_entry_belongs_to_its_night_or_to_none(cast, brakka):
    for amount, step in [(1, "nights"), (2, "nights/end"), (3, "nights"), (4, "nights/end")]:
        cast.gm.do("add-silver", brakka, amount=amount)
        cast.gm.api("POST", step)
    assert [one["night"] for one in search(cast.guest, q="gains")["entries"]] == [2, None, 1, None]
    assert found(cast.guest, night=1) == ["Night 1 ends.", "Brakka gains 2 sp.", "Night 1 begins."]


@pytest.mark.parametrize(
    ("words", "matches"),
    [
        ("МИРОН", True),
        ("łUCJA   table", True),
        ("o'hara", True),
        ("100%", True),
        ('"Red"', True),
        ("Мирон Brakka", False),
        ("1_0", False),
        (".*", False),
        ("audience", False),
    ],
)
def test_search_wants_every_word_in_any_case_and_takes_them_as_text(cast, words, matches):
    cast.gm.add('Мирон Łucja O’Hara "Red" 100%')
    assert bool(found(cast.guest, q=words)) == matches


def test_a_search_reads_only_the_entries_that_may_match(cast, brakka, monkeypatch):
    for _ in range(10):
        cast.gm.do("roll", expression="d6")
    read, load = [], log.load_events
    monkeypatch.setattr(log, "load_events", lambda text: read.append(text) or load(text))
    assert len(found(cast.gm, q="brakka")) == len(read) == 1


def test_pages_neither_skip_nor_repeat(cast, brakka, monkeypatch):
    monkeypatch.setattr(journal, "FIRST_BATCH", 2)
    for amount in range(1, 8):
        cast.gm.do("add-silver", brakka, amount=amount)
    texts, query = [], {"q": "gains", "limit": 3}
    while query.get("before", True):
        texts += found(cast.guest, **query)
        query["before"] = search(cast.guest, **query)["next"]
    assert texts == [f"Brakka gains {amount} sp." for amount in range(7, 0, -1)]


def test_a_history_has_changes_but_no_rolls_others_or_what_was_undone(cast, brakka):
    wren = cast.guest.add("Wren")
    cast.gm.do("for-each", action="damage", who=[brakka, wren], params={"amount": 1})
    (rolled,) = cast.player.do("check", brakka, ability="str")
    cast.gm.do("add-silver", brakka, amount=9)
    cast.gm.api("POST", "undo")
    history = ["Brakka takes 1 damage.", "Brakka joins the table."]
    assert found(cast.guest, character=brakka, changes=True) == history
    assert found(cast.guest, character=brakka) == ["Brakka gains 9 sp.", rolled["text"], *history]
    page = cast.player.browser.get(f"/characters/{brakka}/history/", follow=True)
    assert "History of Brakka" in page.text


def test_a_recap_has_its_own_night_without_what_was_undone(cast, brakka):
    orc = cast.gm.add("Orc", npc=True)
    cast.gm.do("add-silver", brakka, amount=1)
    cast.gm.api("POST", "nights", {"title": "The well"})
    cast.gm.do("start-fight")
    cast.gm.do("damage", orc, amount=100)
    cast.gm.do("end-fight")
    cast.gm.do("archive", orc)
    cast.gm.do("add-silver", brakka, amount=30)
    cast.gm.do("add-silver", brakka, amount=999)
    cast.gm.api("POST", "undo")
    cast.gm.do("level-up", brakka)
    cast.gm.api("POST", "nights/end")
    cast.gm.do("add-silver", brakka, amount=2)

    night = cast.guest.api("GET", "nights/1").json()
    (fight,), (fell,), loot, (level,) = (
        night["recap"][part] for part in ("fights", "fell", "loot", "levels")
    )
    assert fight.startswith("A fight against Orc, over in")
    assert (fell.split()[0], loot) == ("Orc", ["Brakka gains 30 sp."])
    assert level.startswith("Brakka reaches level 4")
    assert "### Loot\n\n- Brakka gains 30 sp.\n" in night["markdown"]

    exported = cast.guest.browser.get(f"/tables/{cast.table}/journal/export/").text
    order = ["gains 1 sp", "## Night 1: The well", "### Loot", "### Log", "A fight begins"]
    places = [exported.index(text) for text in [*order, "The fight ends", "gains 2 sp"]]
    assert places == sorted(places)
    assert "999" not in exported


@pytest.mark.parametrize(
    "text",
    ["<b>x</b> &amp;", "[a](http://b.example)", "# *a* _b_ `c`", "1. one", "- a", "a\\", "~~a~~"],
)
def test_what_people_typed_stays_text_in_markdown(text):
    tokens = MarkdownIt("gfm-like", {"linkify": False}).parse(f"- {as_text(text)}")
    (line,) = (token for token in tokens if token.type == "inline")
    assert [(child.type, child.content) for child in line.children] == [("text", text)]


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("night=x", 422),
        ("night=7", 404),
        ("before=%00", 404),
        ("character=%25", 422),
        (f"q={'a' * 201}", 422),
        ("q=%00&zone=../x&changes=on", 200),
    ],
)
def test_an_odd_address_gets_an_answer_not_a_crash(cast, query, status):
    for path in ("journal/", "journal/export/"):
        assert cast.gm.browser.get(f"/tables/{cast.table}/{path}?{query}").status_code == status


def test_a_full_stop_is_escaped_only_where_it_would_start_a_list():
    assert as_text("2. Level 4. Onward") == r"2\. Level 4. Onward"
