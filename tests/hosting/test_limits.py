"""Rates, bodies and crowds, through the site's middleware and ASGI application."""

import asyncio
import errno
import json
from threading import Event

import pytest
from django.http import HttpResponse
from django.test import Client, RequestFactory
from django.urls import resolve

from gmtools import handler, rate_limits
from gmtools.asgi import application
from gmtools.rate_limits import LIMITS, Allowances, RateLimitMiddleware
from sheets.archives.limits import MAX_FILE_BYTES
from sheets.base import body_limits, workers
from sheets.base.uploads import MAX_BYTES

ANY_ID = "a" * 16
TABLE = f"tables/{ANY_ID}"
# Each is a method, a route, and how many one address may send at once.
LIMITED = [
    ("POST", "/accounts/login/", 60),
    ("POST", "/accounts/sign-up/", 60),
    ("POST", "/accounts/delete/", 60),
    ("POST", "/accounts/password/", 60),
    ("POST", "/accounts/reset/", 10),
    ("POST", f"/characters/{ANY_ID}/portrait/save/", 120),
    ("POST", "/join/abcdefghjk/", 1000),
    ("POST", "/api/v1/join", 1000),
    ("GET", "/print/sheets.pdf", 120),
    ("GET", "/print/cards/cards.pdf", 120),
    ("GET", f"/api/v1/{TABLE}/party.pdf", 120),
    ("POST", "/api/v1/decks/cards.pdf", 120),
    ("GET", "/print/preview/", 1200),
    ("GET", f"/{TABLE}/odds/", 1200),
    ("POST", "/tables/import/", 120),
    ("GET", "/accounts/download/", 120),
    ("GET", "/print/cards/deck.xlsx", 120),
    ("POST", f"/{TABLE}/forecast/", 240),
    ("POST", f"/api/v1/{TABLE}/forecast", 240),
]


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock(settings, monkeypatch):
    settings.RATE_LIMITS, clock = True, Clock()
    monkeypatch.setattr(rate_limits, "allowances", Allowances(clock))
    return clock


def through_the_gate(method, path, address="127.0.0.1", status=200):
    request = RequestFactory().generic(method, path, REMOTE_ADDR=address)
    return RateLimitMiddleware(lambda _: HttpResponse(status=status))(request)


@pytest.mark.parametrize(("method", "path", "count"), LIMITED)
def test_an_address_is_stopped_at_the_limit_and_told_how_long_to_wait(clock, method, path, count):
    assert resolve(path)
    assert {through_the_gate(method, path).status_code for _ in range(count)} == {200}
    refused = through_the_gate(method, path)
    assert refused.status_code == 429 and b"Too many" in refused.content
    assert through_the_gate(method, path, "127.0.0.2").status_code == 200
    assert through_the_gate("POST", f"/{TABLE}/actions/attack/").status_code == 200
    clock.now += int(refused["Retry-After"])
    assert through_the_gate(method, path).status_code == 200


def test_twelve_people_behind_one_router_meet_no_limit_in_their_busiest_minute(clock):
    once = [
        *[("POST", "/accounts/login/", 200)] * 3,
        *[("GET", "/join/abcdefghjk/", 404)] * 3,
        ("POST", "/join/abcdefghjk/", 200),
        *[("GET", "/print/sheets.pdf", 200)] * 5,
        *[("POST", "/characters/import/", 200)] * 5,
    ]
    for second in range(60):
        clock.now = second
        typing = [("GET", f"/{TABLE}/odds/", 200), ("GET", "/print/preview/", 200)]
        everyone = (once if second == 0 else typing) * 12
        for method, path, status in [*everyone, *[("POST", f"/{TABLE}/forecast/", 200)] * 4]:
            assert through_the_gate(method, path, status=status).status_code == status


@pytest.mark.parametrize("wrong", ["/join/abcdefghjk/", "/join/?code=x", "/seat/x/", "/tv/x/"])
def test_after_sixty_wrong_codes_even_the_right_one_waits(clock, cast, wrong):
    right, visitor = f"/join/{cast.code}/", Client()
    assert {visitor.get(right).status_code for _ in range(61)} == {200}
    assert {visitor.get(wrong).status_code for _ in range(60)} == {404}
    assert visitor.get(right).status_code == 429
    by_api = cast.anonymous.api("POST", "/join", {"code": cast.code, "name": "Ana"})
    assert by_api.status_code == 429 and "wrong codes" in by_api.json()["detail"]
    assert cast.guest.attempt("random-character").status_code == 200
    clock.now += 5
    assert visitor.get(right).status_code == 200


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("2001:db8::1", "2001:db8::ffff:2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
    ],
)
def test_a_household_is_one_address_or_one_ipv6_network(one, other, same):
    found = {rate_limits.household(RequestFactory().get("/", REMOTE_ADDR=a)) for a in (one, other)}
    assert (len(found) == 1) == same


def test_only_so_many_addresses_are_remembered(monkeypatch):
    monkeypatch.setattr(rate_limits, "REMEMBERED", 2)
    allowances, limit = Allowances(Clock()), LIMITS[0]
    for who in "abc":
        for _ in range(limit.count):
            allowances.spend(limit, who)
    assert [allowances.wait(limit, who) > 0 for who in "abc"] == [False, True, True]


def post(path, megabytes, *, declared):
    """The status and sentence of the reply, and how many megabytes were read."""
    read, replies = 0, []
    headers = [(b"host", b"localhost")]
    headers += [(b"content-length", b"%d" % (megabytes * 1_000_000))] if declared else []

    async def receive():
        nonlocal read
        if read == megabytes:
            await asyncio.Future()
        read += 1
        return {"type": "http.request", "body": b" " * 1_000_000, "more_body": read < megabytes}

    async def send(message):
        replies.append(message)

    scope = {"type": "http", "method": "POST", "path": path, "headers": headers}
    asyncio.run(application(scope, receive, send))
    return replies[0]["status"], json.loads(replies[1]["body"])["detail"], read


@pytest.mark.parametrize(
    ("path", "megabytes", "declared", "status", "words", "read"),
    [
        ("/api/v1/tables", 17, True, 413, "16 MB", 0),
        ("/api/v1/tables", 1000, False, 413, "16 MB", 17),
        ("/api/v1/tables", 16, True, 401, "token", 16),
        ("/api/v1/tables/import", 20, True, 401, "token", 20),
        ("/api/v1/tables/import", 321, True, 413, "250 MB", 0),
        (f"/api/v1/{TABLE}/handouts/{'a' * 16}/picture", 17, True, 413, " 15 MB", 0),
        (f"/api/v1/{TABLE}/characters/{'a' * 16}/portrait", 17, True, 413, " 15 MB", 0),
        (f"/api/v1/{TABLE}/characters", 17, True, 413, " 1 MB", 0),
        ("/api/v1/decks", 52, True, 413, " 40 MB", 0),
        (f"/api/v1/decks/{'a' * 16}/cards/0/picture", 17, True, 413, " 15 MB", 0),
    ],
)
def test_a_body_past_the_limit_is_not_read(db, path, megabytes, declared, status, words, read):
    reply = post(path, megabytes, declared=declared)
    assert reply[0] == status and words in reply[1] and reply[2] == read


def test_the_largest_files_fit_within_the_limits_on_bodies():
    assert MAX_BYTES < body_limits.MAX_BODY_BYTES
    assert body_limits.at("/tables/import/").outer > MAX_FILE_BYTES


def test_an_upload_with_no_room_to_land_names_the_disk(db, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("tempfile.SpooledTemporaryFile.rollover", full)
    status, detail, _ = post("/api/v1/tables/import", 5, declared=True)
    assert status == 503 and "disk is full" in detail


def test_a_crowd_is_turned_away_until_there_is_room(db, monkeypatch):
    monkeypatch.setattr(handler, "MAX_REQUESTS", 2)
    site, go_on = handler.Handler(), Event()
    site.get_response = lambda request: HttpResponse(go_on.wait(60))

    async def get():
        replies = asyncio.Queue()
        replies.put_nowait({"type": "http.request"})
        scope = {"type": "http", "method": "GET", "path": "/", "headers": []}
        await site(scope, replies.get, replies.put)
        return replies.get_nowait()["status"], replies.get_nowait()["body"]

    async def visit():
        slow = [asyncio.create_task(get()) for _ in range(2)]
        await asyncio.sleep(0)
        status, body = await get()
        assert status == 503 and b"overloaded" in body
        go_on.set()
        assert [status for status, _ in [*await asyncio.gather(*slow), await get()]] == [200] * 3

    asyncio.run(visit())


def test_a_full_queue_of_jobs_says_so(cast, monkeypatch):
    monkeypatch.setattr(workers, "MAX_JOBS", 0)
    cast.player.add("Brakka")
    reply = cast.gm.api("GET", "party.pdf")
    assert reply.status_code == 429 and "busy" in reply.json()["detail"]
