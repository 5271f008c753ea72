import io
import re
from pathlib import Path
from xml.etree import ElementTree

import pypdfium2
import pytest
from PIL import Image, ImageStat

from rulesets.engine.cards import Card, Deck, Picture
from sheets.decks.formats.catalog import find_deck
from sheets.decks.printing import drawings
from sheets.decks.printing.job import print_cards
from sheets.decks.printing.options import Options

ART = Path(drawings.__file__).parents[1] / "static" / "art"


def seen(card, *pictures, **options):
    deck = Deck(name="Art", cards=(card,), pictures=pictures)
    printed = print_cards(deck, Options(one_per_page=True, **options))
    return pypdfium2.PdfDocument(printed.pdf)[0].render().to_pil().convert("RGB")


def ink(image):
    return 1 - ImageStat.Stat(image.convert("L")).mean[0] / 255


def test_every_power_and_profession_has_its_drawing_and_frame():
    cards = [card for card in find_deck("everything").cards if card.frame]
    assert len(cards) == 36 + 12
    assert {card.emblem for card in cards} == set(drawings.names("emblems"))
    frames = {card.frame for card in cards}
    assert frames == set(drawings.names("scenes")) == set(drawings.names("trims"))


def test_the_drawings_keep_to_the_part_of_svg_that_is_printed():
    files = sorted(ART.glob("*/*.svg"))
    assert files
    for file in files:
        for element in ElementTree.parse(file).iter():
            tag = element.tag.partition("}")[2]
            assert tag in ("svg", "path", "circle") or file.parent.name == "trims", file
            assert re.fullmatch(r"[MLCZ\d. -]*", element.get("d", "")), file
            assert tag == "use" or "transform" not in element.attrib, file


def test_the_sun_is_yellow_and_saving_ink_leaves_outlines():
    card = Card(title="Radiance", emblem="Radiance", frame="paladin")
    full, saving = seen(card), seen(card, low_ink=True)
    red, green, blue = full.getpixel((90, 72))
    assert red > 230 and green > 170 and blue < 120
    assert ink(saving) < 0.12 < 0.25 < ink(full)


@pytest.mark.parametrize("size", [(400, 300), (30, 900), (900, 1)])
def test_a_picture_of_any_shape_stays_on_its_card_in_place_of_the_drawing(size):
    Image.new("RGB", size, "#00ff00").save(file := io.BytesIO(), "PNG")
    card = Card(title="Slime", text="Wet.", picture="slime", emblem="smash", color="#000080")
    image = seen(card, Picture("slime", file.getvalue()))
    assert image.getpixel((2, 100)) == image.getpixel((90, 2)) == (0, 0, 128)
    assert image == seen(card.model_copy(update={"emblem": ""}), Picture("slime", file.getvalue()))


def test_an_unknown_drawing_or_frame_is_named_and_the_card_is_printed():
    deck = Deck(name="Art", cards=(Card(title="Odd", emblem="../kraken", frame="pirate"),))
    (warning,) = print_cards(deck, Options()).warnings
    assert "“../kraken”" in warning and "“pirate”" in warning
