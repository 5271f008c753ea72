import pickle

import pytest
from django.apps import apps
from django.db import transaction

from sheets.base import workers
from tests.access.features import FURNISHERS, SECRETS
from tests.access.scene import Scene

_results = {}
_built = []


@pytest.fixture
def jobs_in_process(monkeypatch):
    """Under the test's own caps, and each job once, however many roles ask for it."""

    def run(function, /, *arguments, **named):
        job = pickle.dumps((function, arguments, named))
        if job not in _results:
            _results[job] = pickle.dumps(function(*arguments, **named))
        return pickle.loads(_results[job])

    monkeypatch.setattr(workers, "run", run)


def every_row():
    return [
        row
        for label in ("accounts", "sessions", "sheets")
        for model in apps.get_app_config(label).get_models(include_auto_created=True)
        for row in model._base_manager.all()
    ]


@pytest.fixture
def scene(db, jobs_in_process, monkeypatch):
    """It is played out once. Later tests get the same people, and the rows as they were then."""
    monkeypatch.setattr("sheets.forecasts.views.TURNS_A_REQUEST", 200)
    monkeypatch.setattr("sheets.forecasts.api.MOST_TURNS", 200)
    if not _built:
        _built.extend([Scene(FURNISHERS, SECRETS), every_row()])
    else:
        with transaction.atomic():  # so that a row may come before one that it refers to
            for row in _built[1]:
                row.save_base(raw=True, force_insert=True)
    return _built[0]
