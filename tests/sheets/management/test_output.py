import pytest
from django.core.management import CommandError

from sheets.management.output import write_file


def test_a_file_is_replaced_whole_and_nothing_is_left_beside_it(tmp_path):
    (tmp_path / "out.pdf").write_bytes(b"old")
    write_file(tmp_path / "out.pdf", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]


@pytest.mark.parametrize("target", ["missing/out.pdf", "."])
def test_a_place_that_cannot_be_written_is_named(tmp_path, target):
    with pytest.raises(CommandError, match="Cannot write"):
        write_file(tmp_path / target, b"new")
    assert list(tmp_path.iterdir()) == []
