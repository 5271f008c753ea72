import io
import json

import pytest
from PIL import Image

from sheets.base import workers
from sheets.characters.models import Portrait
from sheets.pdf.document import Printed
from sheets.pdf.replies import pdf_reply
from tests import pdfs
from tests.cast import BRAKKA

UNPRINTABLE = "Bob \U0010fffd"
AS_A_LINK = {"Accept": "text/html,*/*"}


@pytest.fixture(autouse=True, scope="module")
def stopped_afterwards():
    yield
    workers.shutdown()


def every_way(member, character_id):
    """The replies to each way of asking for one character's sheet."""
    yield member.browser.get(f"/characters/{character_id}/sheet.pdf")
    yield member.browser.get(f"/print/sheets.pdf?character={character_id}")
    yield member.browser.get(f"/print/preview/?character={character_id}")
    yield member.browser.get(f"/print/?character={character_id}")
    yield member.api("GET", f"characters/{character_id}/sheet.pdf")


@pytest.mark.parametrize(
    ("query", "pages", "words"),
    [
        ("game=d20-basic", 1, "A new character"),
        ("game=d20-basic&kind=random&count=2&seed=0", 2, "Bare hands"),
        ("game=d20-basic&kind=reference", 1, "GM’s reference"),
        ("game=mini-quest", 1, "mini-quest"),
    ],
)
def test_blanks_batches_and_references_need_no_account(db, client, query, pages, words):
    assert client.get(f"/print/?{query}").status_code == 200
    texts = pdfs.page_texts(client.get(f"/print/sheets.pdf?{query}").content)
    assert len(texts) == pages and words in texts[-1]


def test_a_characters_pdf_is_the_sheet_as_it_stands(cast):
    brakka = cast.guest.add("Łucja Źrebię", BRAKKA, notes="Owes Marta", private_notes="A spy")
    cast.gm.do("damage", brakka, amount=4)
    reply = cast.guest.browser.get(f"/characters/{brakka}/sheet.pdf")
    text = pdfs.text_of(reply.content)
    assert all(words in text for words in ("Łucja Źrebię", "Guest", "11 MAX 15", "Owes Marta"))
    assert "spy" not in text
    assert reply["Content-Disposition"].endswith("%C5%82ucja-%C5%BArebi%C4%99.pdf")
    assert "no-store" in reply["Cache-Control"]


def test_a_portrait_is_printed_if_there_is_one(cast):
    with_one, _ = cast.player.add("Ann"), cast.guest.add("Bo")
    Image.new("RGB", (40, 40), "teal").save(image := io.BytesIO(), "WEBP")
    Portrait.objects.create(character_id=with_one, image=image.getvalue())
    pdf = cast.gm.api("GET", "party.pdf").content
    assert [len(page.images) for page in pdfs.pages_of(pdf)] == [1, 0]


def test_the_party_is_the_players_characters_and_no_foe(cast):
    cast.player.add("Ann")
    cast.gm.add("Ogre", npc=True)
    cast.guest.add("Мирон")
    for member in (cast.gm, cast.onlooker):
        ann, myron = pdfs.page_texts(member.browser.get(f"/tables/{cast.table}/party.pdf").content)
        assert "Ann" in ann and "Мирон" in myron


def test_the_party_is_printed_with_its_hirelings(cast):
    cast.gm.do("add-hireling", name="Porter", seat=cast.player.seat)
    cast.guest.add("Ann")
    for member in (cast.gm, cast.guest):
        ann, porter = pdfs.page_texts(member.api("GET", "party.pdf").content)
        assert "Ann" in ann and "Porter" in porter


def test_an_empty_party_says_so_and_the_print_page_offers_a_blank(cast):
    reply = cast.gm.api("GET", "party.pdf")
    assert reply.status_code == 409 and "no characters" in reply.json()["detail"]
    assert "as it will print" in cast.gm.browser.get(f"/print/preview/?table={cast.table}").text


def test_a_foes_sheet_is_the_gms_alone(cast):
    ogre = cast.gm.add("Ogre", {"level": 9}, npc=True, notes="Fears geese")
    assert "Fears geese" in pdfs.text_of(next(every_way(cast.gm, ogre)).content)
    link, form, preview, page, api = every_way(cast.player, ogre)
    assert (link.status_code, form.status_code, api.status_code) == (403, 403, 403)
    assert "secret" in preview.text and "data:image" not in preview.text
    assert "Ogre" not in page.text


def test_a_hidden_foe_does_not_exist_for_players(cast):
    assassin = cast.gm.add("Assassin", hidden=True)
    assert [reply.status_code for reply in every_way(cast.player, assassin)] == [404] * 5
    assert "Assassin" not in cast.player.browser.get(f"/print/?table={cast.table}").text


def test_a_hidden_foe_does_not_put_its_table_on_a_players_print_page(cast):
    before = cast.table in cast.player.browser.get("/print/").text
    cast.gm.add("Assassin", hidden=True)
    assert (cast.table in cast.player.browser.get("/print/").text) == before


def test_an_outsider_finds_nothing(cast):
    ann = cast.player.add("Ann")
    replies = [
        *every_way(cast.outsider, ann),
        cast.outsider.api("GET", "party.pdf"),
        cast.anonymous.browser.get(f"/tables/{cast.table}/party.pdf"),
        cast.anonymous.browser.get(f"/print/?table={cast.table}"),
    ]
    assert {reply.status_code for reply in replies} == {404}
    assert "Sunken Keep" not in cast.outsider.browser.get("/print/").text
    assert "Sunken Keep" in cast.guest.browser.get("/print/").text


def test_the_qr_code_holds_the_address_that_others_can_reach(cast, settings):
    settings.PUBLIC_URL = "https://games.test"
    ann = cast.player.add("Ann")
    (page,) = pdfs.pages_of(cast.player.api("GET", f"characters/{ann}/sheet.pdf?qr=true").content)
    assert page.hyperlinks[0]["uri"] == f"https://games.test/characters/{ann}/"


def test_an_unprintable_letter_is_named_to_people_and_to_scripts(cast):
    bob = cast.player.add(UNPRINTABLE)
    browser = cast.player.browser
    reply = browser.get(f"/characters/{bob}/sheet.pdf?paper=letter", headers=AS_A_LINK)
    assert reply["Location"] == f"/print/?paper=letter&character={bob}"
    assert "U+10FFFD" in browser.get(f"/print/preview/?character={bob}").text
    anyway = browser.get(f"/print/sheets.pdf?character={bob}", headers=AS_A_LINK)
    assert anyway["Content-Type"] == "application/pdf"
    (warning,) = json.loads(cast.player.api("GET", "party.pdf")["Print-Warnings"])
    assert "U+10FFFD" in warning


def test_the_api_prints_a_games_pages(cast):
    path = "/rulesets/d20-basic/random.pdf?count=2&seed=4&paper=letter&fillable=true"
    pdf = cast.guest.api("GET", path).content
    assert [page.width for page in pdfs.pages_of(pdf)] == [612, 612]
    assert pdfs.fields_of(pdf)["level#2"] == "1"
    assert pdf == cast.gm.api("GET", path).content


@pytest.mark.parametrize(
    ("query", "status", "words"),
    [
        ("game=chess", 404, "no such game"),
        ("game=bullet-poker", 404, "no such page"),
        ("game=mini-quest&kind=random", 404, "no such page"),
        ("kind=random&count=101", 422, "100"),
        ("kind=random&count=many", 422, "count"),
        ("paper=a3", 422, "letter"),
        ("character=%00", 422, "Character"),
    ],
)
def test_a_bad_address_gets_its_reason(db, client, query, status, words):
    reply = client.get(f"/print/sheets.pdf?{query}")
    assert reply.status_code == status and words in reply.text


def test_warnings_in_any_script_fit_a_header_and_the_last_is_kept():
    header = pdf_reply(Printed(b"", ["李" * 5_000] * 9 + ["😀" * 900], 1), "x")["Print-Warnings"]
    assert len(header) <= 3_000 and json.loads(header)[-1].startswith("😀")
