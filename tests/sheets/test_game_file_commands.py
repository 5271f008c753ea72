import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from pypdf import PdfReader


def run(*arguments):
    call_command(*arguments, stdout=(output := StringIO()))
    return output.getvalue()


def test_a_starting_file_is_saved_and_then_used_by_its_path(tmp_path):
    (path := tmp_path / "mine.toml").write_text(run("game_file", "roll-under"), "utf-8")
    assert 3 <= json.loads(run("new", str(path), "--seed", "1"))["data"]["brawn"] <= 18
    run("sheet", "--blank", str(path), "-o", str(tmp_path / "out.pdf"))
    (page,) = PdfReader(tmp_path / "out.pdf").pages
    assert "Barrow & Bramble" in page.extract_text()


def test_a_mistake_names_the_file_and_the_line(tmp_path):
    (path := tmp_path / "mine.toml").write_text('name = "G"\nblurp = "x"\n')
    with pytest.raises(CommandError, match=r"mine\.toml: Line 2.*“blurb”"):
        run("check_ruleset", str(path))
