import pickle

import pytest

from sheets.base import workers
from tests.access.features import FURNISHERS, SECRETS
from tests.access.scene import Scene

_results = {}


@pytest.fixture
def jobs_in_process(monkeypatch):
    """Under the test's own caps, and each job once, however many roles ask for it."""

    def run(function, /, *arguments, **named):
        job = pickle.dumps((function, arguments, named))
        if job not in _results:
            _results[job] = pickle.dumps(function(*arguments, **named))
        return pickle.loads(_results[job])

    monkeypatch.setattr(workers, "run", run)


@pytest.fixture
def scene(db, jobs_in_process, monkeypatch):
    monkeypatch.setattr("sheets.forecasts.views.TURNS_A_REQUEST", 200)
    monkeypatch.setattr("sheets.forecasts.api.MOST_TURNS", 200)
    return Scene(FURNISHERS, SECRETS)
