import io
import random
import re

import pypdfium2
import pytest
from PIL import ImageStat

from rulesets.engine.cards import Card, Deck, Emphasis, Stat
from sheets.decks.printing.job import print_cards
from sheets.decks.printing.options import Options
from sheets.decks.printing.palette import WHITE, contrast, palette
from tests.sheets.decks.printing.paper import Box, all_cards, cards_on, pages_of


def printed(options=None, **card):
    return print_cards(Deck(name="Deck", cards=[Card(**card)]), options or Options())


def prose(length, seed=0):
    """Lower-case words only, so that they can be told from a card's labels."""
    rng = random.Random(seed)
    words = ("".join(rng.choices("abcdefghimnostuw", k=rng.randint(2, 9))) for _ in range(length))
    return " ".join(words)[:length].strip()


def body_letters(cards):
    return [letter for card in cards for letter in card.letters if letter["text"].islower()]


def test_a_card_shows_its_facts_and_never_the_gms_note():
    facts = {"title": "Smash", "text": "Break it.", "group": "Berserker", "kind": "Power"}
    facts |= {"when": "Any time", "after": "Spent", "footnote": "House data"}
    (card,) = all_cards(printed(**facts, gm_note="Secret"))
    assert all(fact.replace(" ", "") in card.text for fact in facts.values())
    assert "Secret" not in card.text


@pytest.mark.parametrize("size", ["poker", "mini"])
def test_1500_characters_and_a_60_letter_word_shrink_then_continue_and_nothing_is_cut(size):
    text = f"{prose(700)} {'w' * 60} {prose(740, seed=1)}"
    result = printed(Options(size=size), title="SAGA", text=text)
    cards = all_cards(result)
    letters = body_letters(cards)
    assert len(cards) > 1
    assert "".join(letter["text"] for letter in letters) == text.replace(" ", "")
    assert {round(letter["size"], 1) for letter in letters} == {7}
    for number, card in enumerate(cards, 1):
        assert card.text.startswith("SAGA") and card.text.endswith(f"{number}/{len(cards)}")
        assert all(card.box.holds(Box.of(letter), inset=2) for letter in card.letters)
    assert "SAGA" in result.warnings[0]


def test_text_shrinks_as_it_grows_before_a_second_card_is_used():
    sizes = []
    for length in (80, 330, 750):
        (card,) = all_cards(printed(title="A", text=prose(length)))
        sizes.append(body_letters([card])[0]["size"])
    assert sizes[0] > sizes[1] > sizes[2] >= 7


@pytest.mark.parametrize("size", ["poker", "mini", "35x35", "120x40", "35x150"])
def test_labels_of_the_greatest_length_are_printed_in_full_and_inside_the_card(size):
    names = ["title", "group", "kind", "when", "after", "footnote"]
    labels = {name: prose(200, seed) for seed, name in enumerate(names)}
    result = printed(Options(size=size), **labels, stats=[Stat(label="Z" * 200, value="Q" * 200)])
    cards = all_cards(result)
    # Titles are in the serif face, and repeat on each card.
    letters = [one for one in body_letters(cards) if "Caladea" not in one["fontname"]]
    text = "".join(letter["text"] for letter in letters)
    assert all(label.replace(" ", "") in text for label in labels.values())
    assert sum(card.text.count("Z") + card.text.count("Q") for card in cards) == 400
    assert all(card.box.holds(Box.of(one), inset=2) for card in cards for one in card.letters)


@pytest.mark.parametrize("name", ["Łucja Źrebię", "Мирон", "Bob <b> & Co", "&amp; (\\) *a*"])
def test_names_are_printed_as_they_are_written(name):
    result = printed(title=name, text=name, footnote=name)
    assert all_cards(result)[0].text == name.replace(" ", "") * 3
    assert result.warnings == []


def test_arabic_runs_from_right_to_left():
    (card,) = all_cards(printed(title="محمد"))
    from_the_right = sorted(card.letters, key=lambda letter: -letter["x0"])
    assert "".join(letter["text"] for letter in from_the_right) == "محمد"


def test_chinese_is_printed_or_named_and_a_character_in_no_font_is_always_named():
    result = printed(title="李明", text="\U0010fffd")
    (warning,) = result.warnings
    fonts = {letter["fontname"] for letter in all_cards(result)[0].letters[:2]}
    assert "U+10FFFD" in warning
    assert ("李" in warning and "明" in warning) or not any("Fira" in font for font in fonts)


def test_emphasis_is_set_in_bold():
    result = printed(title="A", text="one two", emphasis=[Emphasis(start=4, end=7, style="bold")])
    bold = [one["text"] for one in body_letters(all_cards(result)) if "Bold" in one["fontname"]]
    assert bold == list("two")


def test_eighteen_skills_and_their_dice_fit_one_poker_card():
    stats = [Stat(label=f"Skill {letter}", value="d4 2d10") for letter in "ABCDEFGHIJKLMNOPQR"]
    (card,) = all_cards(printed(title="Rogue", text="Quick and quiet.", stats=stats))
    assert len(re.findall("Skill[A-R]41010", card.text)) == 18


def test_a_sum_of_dice_is_written_out():
    (card,) = all_cards(printed(title="Axe", stats=[Stat(label="Damage", value="d6+d8")]))
    assert "d6+d8" in card.text


def test_copies_and_blanks_are_counted():
    (page,) = pages_of(printed(Options(blanks=2), title="A", count=3))
    assert [card.text for card in cards_on(page)] == ["A", "A", "A", "", ""]


def test_an_unknown_icon_is_named_with_its_stand_in():
    assert "“crystal-wand” (wand)" in printed(title="A", icon="crystal-wand").warnings[0]
    assert printed(title="A", icon="Wand Sparkles").warnings == []


def test_the_low_ink_style_uses_under_a_quarter_of_the_ink():
    def ink(low_ink):
        options = Options(low_ink=low_ink, one_per_page=True)
        pdf = pypdfium2.PdfDocument(io.BytesIO(printed(options, title="A", text=prose(150)).pdf))
        return 255 - ImageStat.Stat(pdf[0].render(2).to_pil().convert("L")).mean[0]

    assert ink(low_ink=True) < ink(low_ink=False) / 4


@pytest.mark.parametrize("color", ["#ffffff", "#ffff00", "#808080", "#ff0000", "#000000"])
def test_text_is_readable_on_any_color(color):
    colors = palette(color, low_ink=False)
    assert contrast(colors.on_frame, colors.frame) >= 3.5
    assert contrast(colors.on_deep, colors.deep) >= 4.5
    assert contrast(colors.accent, WHITE) >= 4.5
