from urllib.parse import unquote

import pytest

from sheets.base.http import download


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("हिन्दी", "हिन्दी"),
        ("น้ำผึ้ง", "น้ำผึ้ง"),
        ("می\u200cخواهم", "می\u200cخواهم"),
        ("Łucja  Źrebię", "łucja-źrebię"),
        ('../Bob "<b>" & Co\r\n', "bob-b-co"),
        ("❤️‍🔥", "gmtools"),
        ("Con", "con_"),
        ("李" * 80, "李" * 66),
    ],
)
def test_a_download_is_named_in_its_own_script(name, stem):
    header = download(b"", name, "pdf", "application/pdf")["Content-Disposition"]
    assert unquote(header).partition("=")[2].removeprefix("utf-8''").strip('"') == f"{stem}.pdf"
