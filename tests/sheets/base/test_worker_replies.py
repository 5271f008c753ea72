import json
import threading
from pathlib import Path

import pytest
from django.urls import reverse

from rulesets.engine import Malformed, Model, Refusal
from sheets.base import worker_replies


def after_the_trip(error):
    with pytest.raises(Exception) as raised:
        worker_replies.read(worker_replies.of_error(error)).unwrap()
    return raised.value


def descendants(kind):
    return {kind}.union(*map(descendants, kind.__subclasses__()))


def test_every_exception_of_ours_travels_whatever_its_constructor_takes():
    reverse("home")  # imports every view, and so every job
    ours = [
        kind
        for kind in descendants(Exception)
        if kind.__module__.startswith(("rulesets.", "sheets.", "gmtools."))
        and "." not in kind.__qualname__  # Django gives each model some, and jobs do not query
    ]
    assert "OddsTooCostly" in [kind.__name__ for kind in ours]
    for kind in ours:
        error = kind.__new__(kind)
        error.args, error.field = ("A sentence.",), "text"
        arrived = after_the_trip(error)
        assert (type(arrived), arrived.args, arrived.field) == (kind, ("A sentence.",), "text")


@pytest.mark.parametrize(
    "fail",
    [
        lambda: b"\xff".decode(),
        lambda: json.loads("{"),
        lambda: Path("/no/such/file").read_text(),
        lambda: Model.model_validate(3),
        lambda: {}["key"],
    ],
)
def test_the_exceptions_of_libraries_travel(fail):
    with pytest.raises(Exception) as raised:
        fail()
    arrived = after_the_trip(raised.value)
    assert (type(arrived), str(arrived)) == (raised.type, str(raised.value))
    assert "in <lambda>" in str(arrived.__cause__)


def test_an_exception_travels_without_what_cannot_be_pickled():
    error = Malformed("No.", field="file")
    error.lock = threading.Lock()
    arrived = after_the_trip(error)
    assert (type(arrived), str(arrived), arrived.field) == (Malformed, "No.", "file")


def test_a_class_that_cannot_be_imported_travels_as_its_parent():
    class Local(Refusal):
        pass

    arrived = after_the_trip(Local("No."))
    assert (type(arrived), str(arrived)) == (Refusal, "No.")
