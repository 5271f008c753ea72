import pytest


@pytest.fixture
def cast(db):
    """A d20 Basic table with a GM, two players, an onlooker and an outsider. See tests/cast.py."""
    from tests.cast import Cast

    return Cast()


@pytest.fixture
def jobs_in_this_process(monkeypatch):
    """Saves starting a worker."""
    monkeypatch.setattr(
        "sheets.base.workers.run", lambda job, *args, **kwargs: job(*args, **kwargs)
    )
