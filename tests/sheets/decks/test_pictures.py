import io
import json
import re
from base64 import b64encode
from zipfile import ZipFile

import pytest
from PIL import Image
from pypdf import PdfReader

from sheets.archives.account import account_as_zip
from sheets.core import picture_quota
from sheets.decks.formats import limits
from sheets.decks.formats.files import read_deck, write_deck
from sheets.decks.formats.limits import DeckError, DeckTooLarge
from sheets.decks.models import DeckPicture
from sheets.decks.services import decks

RED, BLUE = (255, 0, 0), (0, 0, 255)
CSV = "title,text,picture,frame\nOgre,Big.,ogre.png,druid\nImp,Small.,imp,\nRat,Plain.,,\n"


def png(color, size=(40, 30)):
    Image.new("RGB", size, color).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def zipped(files):
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for name, file in files.items():
            archive.writestr(name, file)
    return content.getvalue()


def color_of(content):
    pixel = Image.open(io.BytesIO(content)).convert("RGB").getpixel((5, 5))
    return tuple(255 * round(part / 255) for part in pixel)


def colors_in(deck):
    files = dict(deck.pictures)
    return [color_of(files[card.picture]) if card.picture else None for card in deck.cards]


MONSTERS = zipped({"cards.csv": CSV, "ogre.png": png(RED), "imp.png": png(BLUE)})


@pytest.fixture
def deck_id(cast):
    return cast.gm.api("POST", "/decks", MONSTERS).json()["id"]


def stored(cast, deck_id):
    return decks.load(cast.gm.user.pk, deck_id).with_pictures()


def test_a_folder_zipped_on_a_mac_gives_each_card_its_picture():
    files = {"m/cards.csv": CSV, "m/art/OGRE.PNG": png(RED), "m/imp.png": png(BLUE)}
    litter = {"__MACOSX/m/._cards.csv": "x", "m/.DS_Store": "x", "m/~$cards.xlsx": "x"}
    reading = read_deck(zipped(files | litter))
    assert (colors_in(reading.deck), reading.notes) == ([RED, BLUE, None], [])


@pytest.mark.parametrize("file_format", ["json", "zip"])
def test_pictures_travel_in_a_file_unchanged(file_format):
    deck = read_deck(MONSTERS).deck
    again = read_deck(write_deck(deck, file_format))
    assert (again.deck, again.notes) == (deck, [])
    assert (colors_in(again.deck), again.deck.cards[0].frame) == ([RED, BLUE, None], "druid")


def test_a_missing_picture_is_named_and_its_card_is_kept():
    reading = read_deck(zipped({"cards.csv": CSV, "ogre.png": png(RED)}))
    assert colors_in(reading.deck) == [RED, None, None]
    assert "“imp”" in reading.notes[0]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"ogre.png": b"not a picture"}, "Picture “ogre.png”"),
        ({"a/ogre.png": png(RED), "b/ogre.png": png(BLUE)}, "Several files"),
        ({"other.csv": CSV}, "Leave one deck file"),
    ],
)
def test_a_zip_that_is_unclear_or_spoilt_is_refused_with_the_cause(files, words):
    with pytest.raises(DeckError, match=words):
        read_deck(zipped({"cards.csv": CSV} | files))


def test_json_takes_a_data_address_and_refuses_what_is_not_base64():
    def file(encoded):
        deck = {"cards": [{"title": "Ogre", "picture": "o"}], "pictures": {"o": encoded}}
        return json.dumps(deck).encode()

    address = "data:image/png;base64," + b64encode(png(RED)).decode()
    assert colors_in(read_deck(file(address)).deck) == [RED]
    with pytest.raises(DeckError, match="Base64"):
        read_deck(file("?"))


def test_too_many_pictures_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PICTURES", 1)
    with pytest.raises(DeckTooLarge):
        read_deck(MONSTERS)


def test_a_picture_is_put_on_a_card_read_and_taken_off(cast, deck_id):
    api, path = cast.gm.api, f"/decks/{deck_id}/cards/2/picture"
    assert api("GET", path).status_code == 404
    assert api("PUT", path, png(BLUE, (1800, 900))).json() == {"version": 1}
    assert Image.open(io.BytesIO(api("GET", path).content)).size == (900, 450)
    assert api("PUT", path, b"words").status_code == 422
    assert colors_in(stored(cast, deck_id)) == [RED, BLUE, BLUE]
    api("DELETE", path)
    assert (colors_in(stored(cast, deck_id)), DeckPicture.objects.count()) == ([RED, BLUE, None], 2)


def test_words_edited_in_a_spreadsheet_keep_the_decks_pictures(cast, deck_id):
    csv = cast.gm.api("GET", f"/decks/export?deck=own:{deck_id}&format=csv").content
    cast.gm.api("PUT", f"/decks/{deck_id}?version=0", csv.replace(b"Big.", b"Huge."))
    deck = stored(cast, deck_id)
    assert (deck.cards[0].text, colors_in(deck)) == ("Huge.", [RED, BLUE, None])


def test_a_copy_keeps_its_pictures_when_the_first_deck_is_deleted(cast, deck_id):
    cast.gm.browser.post("/decks/new/", {"copy": f"own:{deck_id}"})
    decks.delete(cast.gm.user.pk, deck_id)
    copy = decks.owned_by(cast.gm.user.pk).get()
    assert (colors_in(stored(cast, copy.id)), DeckPicture.objects.count()) == ([RED, BLUE, None], 2)


def test_an_accounts_download_holds_its_decks_pictures(cast, deck_id):
    archive = ZipFile(io.BytesIO(account_as_zip(cast.gm.user.pk)))
    (name,) = (name for name in archive.namelist() if name.startswith("decks/"))
    assert read_deck(archive.read(name)).deck == stored(cast, deck_id)


def test_a_picture_chosen_in_the_editor_is_the_cards_once_it_is_saved(cast, deck_id):
    post = cast.gm.browser.post
    reply = post(f"/decks/{deck_id}/picture/", {"file": io.BytesIO(png(RED, (9, 9)))})
    (name,) = re.findall(r'name="picture" value="(.+?)"', reply.text)
    assert colors_in(stored(cast, deck_id)) == [RED, BLUE, None]
    post(f"/decks/{deck_id}/cards/", {"title": "Bat", "place": 3, "picture": name})
    assert colors_in(stored(cast, deck_id)) == [RED, BLUE, None, RED]


def test_a_preview_shows_a_decks_picture_to_its_owner_alone(cast, deck_id):
    def preview(member, deck):
        card = {"title": "Ogre", "picture": stored(cast, deck_id).cards[0].picture, "deck": deck}
        return member.browser.post("/decks/preview/", card | {"place": 0}).content

    assert preview(cast.gm, deck_id) != preview(cast.gm, "")
    assert preview(cast.outsider, deck_id) == preview(cast.outsider, "")


def test_the_editor_finds_a_drawing_and_a_frame_as_a_spreadsheet_spells_them(cast):
    made = cast.gm.api("POST", "/decks", b"title,text,emblem,frame\nA,b,Arrow Storm,Druid").json()
    page = cast.gm.browser.get(f"/decks/{made['id']}/?card=1").text
    assert 'value="arrow-storm" selected' in page and 'value="druid" selected' in page


def test_pictures_are_printed(cast, deck_id):
    pdf = cast.gm.api("GET", f"/decks/cards.pdf?deck=own:{deck_id}&counts=4,1,1").content
    (page,) = PdfReader(io.BytesIO(pdf)).pages
    assert sorted(color_of(one.data) for one in page.images) == [BLUE, RED]


def test_a_deck_that_would_overfill_the_account_is_not_kept(cast, monkeypatch):
    monkeypatch.setattr(picture_quota, "MAX_BYTES", 10)
    assert cast.gm.api("POST", "/decks", MONSTERS).status_code == 409
    assert not decks.owned_by(cast.gm.user.pk).exists()
