import sys
import time
from contextlib import suppress

import pytest

from tests.caps import capped


def test_an_endless_loop_fails_even_if_it_catches_errors():
    with pytest.raises(pytest.fail.Exception, match="more than"), capped(cpu_seconds=0.02):
        while True:
            with suppress(Exception):
                sum(range(1000))


def test_an_endless_wait_fails():
    with pytest.raises(pytest.fail.Exception, match="more than"), capped(cpu_seconds=0.01):
        time.sleep(60)


@pytest.mark.skipif(sys.platform != "linux", reason="memory is capped on Linux only")
def test_memory_is_capped_inside_the_block_and_not_after_it():
    with pytest.raises(MemoryError), capped(megabytes=20):
        bytes(200 * 2**20)
    assert len(bytes(200 * 2**20)) == 200 * 2**20
