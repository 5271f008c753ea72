"""Every route's good request, with one thing wrong. None may give a 500."""

import json
import random
import traceback
from contextlib import contextmanager
from functools import partial
from urllib.parse import quote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import resolve
from django.utils.datastructures import MultiValueDict

from tests.access.features import ROUTES_BY_FILE
from tests.access.odd import JSON_VALUES, TEXTS, with_an_odd_value
from tests.access.routes.rules import OK
from tests.access.scene import ROLES
from tests.caps import capped

LONGEST_HEADERS = 4000  # what nginx takes by default


@contextmanager
def noting_names_read(monkeypatch):
    """A view may read fields that the good request leaves out."""
    names = set()

    def noting(method):
        return lambda self, name, *more, **named: (
            names.add(name) or method(self, name, *more, **named)
        )

    with monkeypatch.context() as patch:
        patch.setattr(MultiValueDict, "__getitem__", noting(MultiValueDict.__getitem__))
        patch.setattr(MultiValueDict, "getlist", noting(MultiValueDict.getlist))
        yield names


def faults_for(route, good, names, rng):
    """Ways to spoil the request. Each is given an odd text, and returns the parts that change."""
    part = "form" if route.method == "POST" and not route.is_api else "query"
    names = {name for name in names if isinstance(name, str)}
    for name in sorted({*names, *route.fields, *good[part]} - {"csrfmiddlewaretoken"}):
        yield lambda text, name=name: {part: good[part] | {name: text}}
    for value in resolve(good["path"]).captured_kwargs.values():
        if not (isinstance(value, str) and len(value) == 16):  # the router takes only real ids
            before, _, after = good["path"].rpartition(str(value))
            yield lambda text, a=before, z=after: {"path": f"{a}{quote(text)}{z}"}
    if route.json is not None:
        spoilt = lambda _: {"body": with_an_odd_value(json.loads(good["body"]), rng)}  # noqa: E731
        yield from [spoilt, spoilt, lambda _: {"body": rng.choice(JSON_VALUES)}]
    if params := good["form"].get("params"):
        odd = lambda: with_an_odd_value(json.loads(params), rng)  # noqa: E731
        yield lambda _: {"form": good["form"] | {"params": odd()}}
    if route.file and route.is_api:
        yield lambda text: {"body": good["body"][: rng.randrange(80)] + text.encode()}
    elif route.file:
        content = good["form"]["file"].read()
        upload = lambda *file: {"form": good["form"] | {"file": SimpleUploadedFile(*file)}}  # noqa: E731
        yield lambda text: upload("upload", content[: rng.randrange(80)] + text.encode())
        yield lambda text: upload(f"a{text.replace('/', '')}.csv", content)


def a_few_texts(rng, thorough):
    """Only PostgreSQL minds a NUL, so there every field gets one."""
    if connection.vendor == "postgresql":
        return ["a\0b"]
    if thorough:
        return rng.sample(TEXTS, 3)
    return [rng.choice(TEXTS)] if rng.random() < 0.3 else []


@capped()
def trouble_with(reply_to):
    reply = reply_to()
    if reply.exc_info:
        frames = traceback.extract_tb(reply.exc_info[2])
        where = ([one for one in frames if "site-packages" not in one.filename] or frames)[-1]
        return f"{reply.exc_info[1]!r:.150} at {where.filename}:{where.lineno}"
    if reply.status_code >= 500:
        return f"status {reply.status_code}"
    if len(reply.serialize_headers()) > LONGEST_HEADERS:
        return "its headers are too long"
    if reply.status_code >= 400 and reply.wsgi_request.path.startswith("/api/"):
        return "" if 0 < len(reply.json()["detail"]) < 1000 else "its sentence is too long"
    return ""


@pytest.mark.parametrize("thorough", [False, pytest.param(True, marks=pytest.mark.soak)])
@pytest.mark.parametrize("part", ROUTES_BY_FILE)
def test_an_odd_value_anywhere_is_taken_or_refused(scene, monkeypatch, part, thorough):
    rng, troubles, seen = random.Random(1), {}, set()
    for route in ROUTES_BY_FILE[part]:
        role = next((one for one in ROLES if route.who[one] == OK), "gm")
        view = resolve(scene.filled(route.path)).route, route.method
        if view in seen and not thorough:
            continue
        seen.add(view)
        with noting_names_read(monkeypatch) as names:
            scene.visit(role, route)
        for spoil in faults_for(route, scene.request(route), names, rng):
            for text in a_few_texts(rng, thorough):
                changes = spoil(text)
                if upload := changes.get("form", {}).get("file"):
                    getattr(upload, "seek", int)(0)
                request = scene.request(route) | changes
                with scene.trying(route):
                    trouble = trouble_with(partial(scene.send, role, **request))
                if trouble:
                    troubles.setdefault(f"{route.line}: {trouble}", f"{changes!r:.200}")
    assert not troubles, "\n".join(f"{trouble}\n  {sent}" for trouble, sent in troubles.items())
