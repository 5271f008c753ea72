"""Odd headers, through the ASGI application, since Django reads some before any middleware."""

import asyncio
from itertools import product
from urllib.parse import quote

import httpx
import pytest

from gmtools.asgi import application

pytestmark = pytest.mark.django_db(transaction=True)  # each request has a thread of its own

CSRF_SECRET = "c" * 32
CHARSETS = ["utf-7", "utf-16", "unicode_escape", "idna", "hex", "undefined", "nonsense"]
HEADERS = ["Authorization", "Idempotency-Key", "Cookie", "Content-Type", "HX-Current-URL", "Origin"]
TEXTS = [
    *["é\xff", "x" * 5000, '";=,', "http://[", "Bearer", "Bearer é b", "a; b*=nonsense''%41"],
    'seat_x="\\000"; sessionid="\\000aaaaaaaaaaaa"; messages=:::; csrftoken=é; paper=é',
]
PARTS = [
    "",
    "Content-Disposition: form-data",
    "Content-Disposition: form-data; name=file; filename*=hex''a%41",
    "Content-Disposition: form-data; name=file; filename*=nonsense''a%41",
    "Content-Disposition: form-data; name=file; filename*=utf-7''a%2B2AA-.csv",
    "Content-Disposition: form-data; name=file; filename=a\r\nContent-Transfer-Encoding: base64",
]


def send(member, method, path, body="", **headers):
    session = member.browser.cookies["sessionid"].value
    usual = {
        "Authorization": f"Bearer {member.token}",
        "Cookie": f"sessionid={session}; csrftoken={CSRF_SECRET}",
        "X-CSRFToken": CSRF_SECRET,
    }
    raw = {name: text.encode("latin-1") for name, text in (usual | headers).items()}

    async def ask():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(application)) as client:
            url = f"http://testserver{path}"
            return await client.request(method, url, content=body, headers=raw)

    return asyncio.run(ask())


def test_odd_headers_are_taken_or_refused(cast):
    asked = [("GET", "/accounts/"), ("POST", f"/api/v1/tables/{cast.table}/undo")]
    for name, text, request in product(HEADERS, TEXTS, asked):
        assert send(cast.gm, *request, **{name: text}).status_code < 500, (name, text)


def test_a_form_and_a_query_are_utf_8_whatever_the_request_says(cast):
    name = "é+2AA-\\ud800"  # a lone surrogate in UTF-7, and another as an escape
    part = f'--x\r\nContent-Disposition: form-data; name="name"\r\n\r\n{name}\r\n--x--\r\n'
    forms = {
        "multipart/form-data; boundary=x": part,
        "application/x-www-form-urlencoded": f"name={quote(name)}",
    }
    for charset, (kind, body) in product(CHARSETS, forms.items()):
        path, said = f"/tables/{cast.table}/rename/?a={quote(name)}", f"{kind}; charset={charset}"
        assert send(cast.gm, "POST", path, body, **{"Content-Type": said}).status_code == 302, said
        assert cast.gm.view()["name"] == name


def test_an_odd_part_of_an_upload_is_taken_or_refused(cast, jobs_in_process):
    for part in PARTS:
        body = f"--x\r\n{part}\r\n\r\ntitle,text\nZap,It zaps.\r\n--x--\r\n"
        kind = {"Content-Type": "multipart/form-data; boundary=x"}
        assert send(cast.gm, "POST", "/decks/import/", body, **kind).status_code < 500, part
