import pytest

from tests.cast import BRAKKA
from tests.sheets.adventures.crypt import Running


@pytest.fixture
def crypt(cast):
    cast.brakka, cast.twin = cast.player.add("Brakka", BRAKKA), cast.guest.add("Twin", BRAKKA)
    return Running(cast.gm)
