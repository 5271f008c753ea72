import gc

import pytest

gc.set_threshold(20_000)  # as in the server


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests are here to stay


@pytest.fixture(autouse=True, scope="session")
def cheap_secret_words():
    """Like the passwords in tests/settings.py."""
    from sheets.seats.services import seat_words

    seat_words.HASH_COST = 2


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
