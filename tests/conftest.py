import pytest


@pytest.fixture
def cast(db):
    """A d20 Basic table with a GM, two players, an onlooker and an outsider. See tests/cast.py."""
    from tests.cast import Cast

    return Cast()
