import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests import pdfs


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def character_file(folder):
    def write(path, name="Brakka", data=None, **more):
        head = {"format": "gmtools-character", "version": 1, "ruleset": "d20-basic"}
        (folder / path).write_text(json.dumps({**head, "name": name, "data": data or {}, **more}))
        return path

    return write


@pytest.fixture
def sheet(folder):
    def run(*arguments, stderr=None):
        call_command("sheet", *arguments, "-o", "out.pdf", stderr=stderr)
        return (folder / "out.pdf").read_bytes()

    return run


def test_several_files_make_one_pdf_in_their_order(sheet, character_file):
    pdf = sheet(character_file("a.json", "Мирон"), character_file("b.json", "Łucja Źrebię"))
    first, second = pdfs.page_texts(pdf)
    assert "Мирон" in first and "Łucja Źrebię" in second


def test_notes_and_conditions_are_printed_but_private_notes_are_not(sheet, character_file):
    extras = {"notes": "Owes Marta", "conditions": ["Prone"], "private_notes": "A spy"}
    text = pdfs.text_of(sheet(character_file("a.json", **extras)))
    assert "Owes Marta" in text and "Prone" in text and "spy" not in text


def test_paper_pencil_and_fillable_go_together(sheet, character_file):
    pdf = sheet(character_file("a.json"), "--paper", "Letter", "--pencil", "--fillable")
    fields = pdfs.fields_of(pdf)
    assert (fields["name"], fields["hit-points"], fields["hit-points-max"]) == ("Brakka", "", "4")
    assert pdfs.pages_of(pdf)[0].width == 612


def test_a_blank_fillable_sheet_has_only_empty_fields(sheet):
    assert set(pdfs.fields_of(sheet("--blank", "d20-basic", "--fillable")).values()) == {"", "/Off"}


def test_a_seed_gives_the_same_file_again(sheet):
    pdf = sheet("--random", "3", "d20-basic", "--seed", "7")
    assert len(pdfs.page_texts(pdf)) == 3
    assert pdf == sheet("--random", "3", "d20-basic", "--seed", "7")


def test_an_unprintable_letter_is_named_on_standard_error(sheet, character_file):
    sheet(character_file("a.json", "Bob \U0010fffd"), stderr=(errors := io.StringIO()))
    assert "No font has U+10FFFD" in errors.getvalue()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Give character files"),
        (["good.json", "--blank", "d20-basic"], "Give character files"),
        (["good.json", "absent.json"], "Cannot read absent.json"),
        (["good.json", "bad.json"], "bad.json: .*level"),
        (["."], "Cannot read"),
        (["out.pdf"], "one of the character files"),
        (["--blank", "chess"], "'chess' is not installed"),
        (["--random", "d20-basic", "3"], "a number and a ruleset"),
        (["--random", "0", "d20-basic"], "nothing to print"),
        (["--random", "999999999", "d20-basic"], "at most 100 sheets"),
        (["--blank", "d20-basic", "--seed", "1"], "goes with --random"),
        (["--extras", "d20-basic"], "no other pages"),
    ],
)
def test_bad_input_is_named_and_an_older_file_is_left_as_it_was(
    sheet, character_file, folder, arguments, message
):
    character_file("good.json")
    character_file("bad.json", data={"level": 0})
    (folder / "out.pdf").write_bytes(b"older")
    with pytest.raises(CommandError, match=message):
        sheet(*arguments)
    assert (folder / "out.pdf").read_bytes() == b"older"


def test_the_reference_is_one_page(sheet):
    (text,) = pdfs.page_texts(sheet("--reference", "d20-basic"))
    assert "GM’s reference" in text
