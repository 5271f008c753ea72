"""Every page, API route and upload, as every role. The sockets are in test_sockets.py."""

import io
import re
import zipfile
from collections import defaultdict
from contextlib import contextmanager

import pytest
from django.db import connection
from django.urls import resolve

from tests.access.features import SECRETS, UNKNOWN_TO_PLAYERS
from tests.access.routes import ROUTES, patterns
from tests.access.routes.rules import OK, SIGN_IN
from tests.access.scene import ROLES
from tests.pdfs import text_of

METHODS = {"GET", "POST", "PUT", "PATCH", "DELETE"}
# These take another method for a GET, as Django's and Ninja's own views do.
ANY_METHOD = re.compile(r"/healthz|/api/v1/(openapi|$)|/accounts/(setup|invit|sign|login|reset)")
NO_SUCH_ID = "a" * 16
WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "(sheets|accounts)_')


@contextmanager
def noting_writes():
    def note(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if WRITE.match(sql) and (context["cursor"].rowcount or sql.startswith("INSERT")):
            writes.append(sql)
        return result

    writes = []
    with connection.execute_wrapper(note):
        yield writes


def outcome(reply):
    if "/login/?next=" in reply.get("Location", ""):
        return SIGN_IN
    return OK if reply.status_code < 400 else reply.status_code


def words_in(reply):
    content = reply.getvalue()
    if content.startswith(b"%PDF"):
        content = text_of(content).encode()
    elif content.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        content = b" ".join(map(archive.read, archive.namelist()))
    return f"{reply.headers} {content.decode(errors='replace')}"


def test_every_route_and_method_is_in_the_table(scene):
    listed, paths = defaultdict(set), {}
    for route in ROUTES:
        path = scene.filled(route.path)
        listed[resolve(path).route].add(route.method)
        paths[resolve(path).route] = path
    assert sorted(set(patterns()) - set(listed)) == []
    taken = []
    for pattern, path in paths.items():
        for method in sorted(METHODS - listed[pattern]):
            with scene.trying(), noting_writes() as writes:
                status = scene.send("gm", method, path, {}, {}, "").status_code
            if status != 405 and (writes or not ANY_METHOD.match(path)):
                taken.append(f"{method} {pattern}")
    assert not taken, "\n".join(taken)


@pytest.mark.parametrize("role", ROLES)
def test_each_role_gets_what_it_may_and_no_secret_of_anothers(scene, role):
    faults, learnt = [], set()
    allowed = {secret for secret, knowers in SECRETS.items() if role in knowers}
    for route in ROUTES:
        with scene.trying(route), noting_writes() as writes:
            reply = scene.send(role, **scene.request(route))
        if outcome(reply) != route.who[role]:
            faults.append(f"{route}: {outcome(reply)}, not {route.who[role]}")
        if writes and (route.method == "GET" or outcome(reply) != OK):
            faults.append(f"{route}: it wrote to the database")
        # What the request itself names is no news.
        told = scene.secrets_in(words_in(reply)) - scene.secrets_in(scene.filled(repr(route)))
        if told - allowed:
            faults.append(f"{route}: it tells of {told - allowed}")
        if told and route.method == "GET" and "private" not in reply.get("Cache-Control", ""):
            faults.append(f"{route}: a shared cache may keep {told}")
        learnt |= told
    assert not faults, "\n".join(faults)
    assert learnt == allowed  # or a secret could be missing from the scene


def as_seen(reply):
    page = re.sub(r"\b[a-z0-9]{16}\b|\b\w{64}\b", "", reply.getvalue().decode(errors="replace"))
    return reply.status_code, reply.get("HX-Trigger"), page


@pytest.mark.parametrize("role", ["player", "outsider"])
def test_what_a_role_may_not_know_of_looks_like_what_is_not_there(scene, role):
    unknown = ["table", "hero", "foe"] if role == "outsider" else []
    unknown += ["hidden", "encounter", "note", "unshown", "random_table", "library_foe", "deck"]
    unknown += UNKNOWN_TO_PLAYERS
    faults = []
    for route in ROUTES:
        for name in set(re.findall(r"\$(\w+)", repr(route))) & {*unknown, "hero"}:
            # Wherever the hero can be named, so can the hidden foe.
            real = scene.names[name if name in unknown else "hidden"]
            there, absent = (scene.visit(role, route, **{name: key}) for key in (real, NO_SUCH_ID))
            if as_seen(there) != as_seen(absent):
                faults.append(f"{route}: ${name} gives {there.status_code}, {absent.status_code}")
    assert not faults, "\n".join(faults)


def test_being_gm_of_another_table_opens_nothing_at_this_one(scene):
    faults = []
    for route in ROUTES:
        named = set(re.findall(r"\$(\w+)", repr(route))) - {"table"}
        if "/tables/$table/" in route.path and named and not route.query:
            own = {"table": scene.names["outsiders_table"]}
            reply = scene.visit("outsider", route, **own)
            refused = outcome(reply) in (404, 409, 422)
            if reply.status_code in (302, 403):  # turned away before the ids are looked at
                absent = scene.visit("outsider", route, **own, **dict.fromkeys(named, NO_SUCH_ID))
                refused = route.method == "GET" or reply.status_code == 403
                refused = refused and as_seen(reply) == as_seen(absent)
            if not refused or scene.secrets_in(words_in(reply)):
                faults.append(f"{route}: {outcome(reply)}")
    assert not faults, "\n".join(faults)
