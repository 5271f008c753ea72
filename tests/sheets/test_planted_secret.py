"""A word that only the GM may know is planted everywhere, and looked for at every address."""

import re
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.urls import URLResolver, get_resolver

from sheets.core import state
from sheets.core.access import GUEST_COOKIE
from sheets.play.live.viewers import Viewer, updates
from sheets.play.screens.catalog import SCREENS
from tests.cast import BRAKKA, Member, character_file
from tests.pdfs import picture_sizes, text_of
from tests.pictures import opened, picture_file

pytestmark = pytest.mark.usefixtures("jobs_in_this_process")
SECRET = "Xyzzy"
SECRET_SIZE, OPEN_SIZE = (13, 13), (40, 30)  # tell the GM's pictures from others, even in a PDF
CSRF_TOKEN = re.compile(r"\w{64}")
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


def plant(cast):
    """Yields after each step, with the id of anything secret that it made."""
    gm, picture, words = cast.gm, picture_file(size=SECRET_SIZE), {"name": SECRET, "text": SECRET}
    yield gm.call("POST", "/foes", character_file(f"{SECRET} beast", notes=SECRET))["id"]
    yield gm.call("POST", "gm-notes", words)["id"]
    yield (unshown := gm.call("POST", "handouts", words)["id"])
    gm.call("PUT", f"handouts/{unshown}/picture", picture)
    yield (private := gm.call("POST", "handouts", words)["id"])
    gm.call("PUT", f"handouts/{private}/picture", picture)
    gm.call("POST", f"handouts/{private}/show", {"seats": [cast.guest.seat]})
    rows = {**words, "text": f"- {SECRET} 1d6\n- {SECRET} too"}
    yield (table := gm.call("POST", "random-tables", rows)["id"])
    gm.call("POST", f"random-tables/{table}/roll", {"secret": True})
    odds = {"chance": 6, "table": table}
    gm.do("add-clock", name=SECRET, size=1, secret=True, ticks="round", wandering=odds)
    gm.call("POST", "wandering-roll", {"clock": SECRET})
    gm.call("POST", "whispers", {"to": [cast.guest.seat], "text": SECRET})
    yield gm.call("POST", "compendium", {"thing": {"name": SECRET}})["id"]
    module = f"# {SECRET}\n## 1. Hall\n> {SECRET}\n\n{SECRET}\n## 2. {SECRET}\n{SECRET}"
    yield (adventure := gm.call("POST", "adventures", module.encode())["id"])
    pictured = gm.call("POST", f"adventures/{adventure}/places/1/pictures", picture)
    yield from pictured["pictures"].values()
    gm.call("POST", f"adventures/{adventure}/places/1/enter")
    plan = {**words, "foes": f"a wolf, a hidden {SECRET} beast"}
    yield (encounter := gm.call("POST", "encounters", plan)["id"])
    gm.call("POST", f"encounters/{encounter}/start")
    named = {one["name"]: one["id"] for one in gm.view()["characters"]}
    yield (beast := named[f"{SECRET} beast"])
    gm.call("PUT", f"characters/{beast}/portrait", picture)
    gm.call("PUT", f"characters/{named['Wolf']}/notes/shared", {"text": SECRET, "version": 1})
    for step in ["undo", "redo", *["actions/next-turn"] * 3]:
        gm.call("POST", step)
        yield None
    gm.do("damage", beast, amount=99)
    gm.do("end-fight")
    gm.call("POST", "nights/end")
    yield None
    gm.call("POST", "nights")  # which opens with "Last time"
    yield None


@pytest.fixture
def night(cast):
    brakka = cast.player.add("Brakka", BRAKKA)
    cast.player.call("PUT", f"characters/{brakka}/portrait", picture_file(size=OPEN_SIZE))
    cast.gm.call("POST", "nights")
    tv = Member("TV", cast.table, account=False)
    tv.token = tv.browser.cookies[GUEST_COOKIE + cast.table] = cast.gm.call("POST", "tv")["token"]
    tv.seat = tv.view()["seat"]["id"]
    members, pushed = state.load(cast.table).members, {}
    for one in (cast.gm, cast.player, cast.onlooker, tv):
        for screen in SCREENS.keys() - ({"tablet"} if one is not cast.player else set()):
            look = {"keep-character": brakka}
            pushed[Viewer(cast.table, one.seat, members[one.seat].epoch, screen, look)] = ""
    secret_ids = []
    for made in plant(cast):
        secret_ids += [made] if made else []
        for viewer, message in zip(pushed, updates(cast.table, list(pushed)), strict=True):
            pushed[viewer] += str(message)
    known_ids = [one["id"] for one in cast.player.view()["characters"]]
    return SimpleNamespace(tv=tv, pushed=pushed, secret_ids=secret_ids, known_ids=known_ids)


def routes(patterns, prefix="/"):
    for one in patterns:
        if isinstance(one, URLResolver):
            yield from routes(one.url_patterns, prefix + str(one.pattern))
        else:
            yield prefix + str(one.pattern)


def everything_read_by(member, ids, matching="<id:(table|character|foe)_id>"):
    """(address, reply) for each route that reads from a table, with each id in turn."""
    headers = {"Authorization": f"Bearer {member.token}"}
    for route in dict.fromkeys(routes(get_resolver().url_patterns)):
        if not re.search(matching, route):
            continue
        route = route.replace("<id:table_id>", member.table).replace("<int:number>", "1")
        route = route.replace("pages/<slug:kind>", "pages/reference")
        for address in dict.fromkeys(PARAMETER.sub(key, route) for key in ids):
            reply = member.browser.get(address, headers=headers)
            if reply.status_code == 405:
                break
            yield address, reply


def tells_the_secret(reply):
    if reply["Content-Type"] == "image/webp":
        return opened(reply.content).size == SECRET_SIZE
    if reply["Content-Type"] == "application/pdf":
        return SECRET in text_of(reply.content) or SECRET_SIZE in picture_sizes(reply.content)
    if reply["Content-Type"] == "application/zip":
        with ZipFile(BytesIO(reply.content)) as archive:
            return any(SECRET.encode() in archive.read(name) for name in archive.namelist())
    return SECRET.lower() in f"{reply.content.decode()} {reply.headers}".lower()


def test_the_search_for_it_would_find_the_secret_by_every_way_that_the_gm_has(cast, night):
    found = "\n".join(
        address
        for address, reply in everything_read_by(cast.gm, night.secret_ids + night.known_ids)
        if tells_the_secret(reply)
    )
    ways = ["/prepare/$", "/journal/$", "/picture/$", "/portrait/$", "^/tables/.*encounter.pdf"]
    ways += ["^/api/.*/log$", "^/api/.*/picture$", "^/api/.*sheet.pdf", "^/api/.*/notes$"]
    assert [way for way in ways if not re.search(way, found, re.MULTILINE)] == []
    assert cast.gm.call("GET", f"journal?q={SECRET}")["entries"]
    assert any(SECRET in pushed for pushed in night.pushed.values())


def test_the_secret_reaches_no_player_onlooker_or_tv(cast, night):
    for viewer, pushed in night.pushed.items():
        if viewer.seat_id != cast.gm.seat or viewer.screen == "tv":
            assert "Wolf" in pushed
            assert [word for word in (SECRET, *night.secret_ids) if word in pushed] == []

    for member in (cast.player, night.tv):
        for address, reply in everything_read_by(member, night.secret_ids + night.known_ids):
            assert reply.status_code < 500 and not tells_the_secret(reply), address
            if any(key in address for key in night.secret_ids):
                # A browser that is no tablet is sent back, whichever hero it asks for.
                sent_back = (
                    "/tablet/" in address and reply.get("Location") == f"/tables/{cast.table}/"
                )
                assert sent_back or reply.status_code in (403, 404), address
            else:
                assert not any(key.encode() in reply.content for key in night.secret_ids), address
        assert member.call("GET", f"journal?q={SECRET}") == member.call("GET", "journal?q=plugh")
        searched = member.browser.get(f"/tables/{cast.table}/journal/", {"q": SECRET[:4]})
        assert "Nothing matches" in searched.content.decode()
        assert "Wolf" in member.call("GET", "nights/1")["markdown"]


def test_a_secret_id_is_answered_as_one_that_was_never_made(cast, night):
    def answers(key):
        replies = everything_read_by(cast.player, [key], "<id:(?!table_id)")
        return [
            (reply.status_code, CSRF_TOKEN.sub("", reply.text).replace(key, ""))
            for _, reply in replies
        ]

    never_made = answers("a" * len(cast.table))
    assert len(never_made) > 8
    assert all(answers(key) == never_made for key in night.secret_ids)
