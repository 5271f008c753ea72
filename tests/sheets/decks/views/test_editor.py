import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rulesets.engine.cards import Card, Deck
from sheets.decks.models import SavedDeck
from sheets.decks.services import deck_cards, decks
from tests.cast import Member

ROPE, LAMP = Card(title="Rope", text="Fifty feet"), Card(title="Lamp")


@pytest.fixture
def owner(db):
    member = Member("Owner")
    member.deck = decks.create(member.user.pk, Deck(name="Loot", cards=[ROPE, LAMP]))
    return member


def cards_of(owner):
    return decks.load(owner.user.pk, owner.deck).deck.cards


def save(owner, was, place, **fields):
    seen = deck_cards.fingerprint(was) if was else ""
    form = {"place": place, "seen": seen, **fields}
    return owner.browser.post(f"/decks/{owner.deck}/cards/", form, follow=True)


def test_two_tabs_can_edit_different_cards(owner):
    owner.browser.post(
        f"/decks/{owner.deck}/cards/0/delete/", {"seen": deck_cards.fingerprint(ROPE)}
    )
    save(owner, LAMP, 1, title="Lantern")
    assert cards_of(owner) == (Card(title="Lantern"),)


def test_two_edits_of_one_card_are_both_kept(owner):
    save(owner, ROPE, 0, title="Silk Rope")
    reply = save(owner, ROPE, 0, title="Hemp Rope")
    assert [card.title for card in cards_of(owner)] == ["Silk Rope", "Hemp Rope", "Lamp"]
    assert "changed or deleted elsewhere" in reply.text


def test_a_new_card_sent_twice_is_added_once(owner):
    for _ in range(2):
        save(owner, None, 2, title="Map", text="**X** marks it", color="teal")
    *_, card = cards = cards_of(owner)
    assert (len(cards), card.text, card.color) == (3, "X marks it", "#008080")


def test_a_card_can_be_saved_as_a_copy(owner):
    save(owner, LAMP, 1, title="Lamp", then="copy")
    assert cards_of(owner) == (ROPE, LAMP, LAMP)


def test_a_card_that_has_changed_is_not_deleted_from_an_old_page(owner):
    save(owner, ROPE, 0, title="Silk Rope")
    seen = {"seen": deck_cards.fingerprint(ROPE)}
    assert owner.browser.post(f"/decks/{owner.deck}/cards/0/delete/", seen).status_code == 409
    assert len(cards_of(owner)) == 2


def move(owner, card, place, to):
    form = {"seen": deck_cards.fingerprint(card), "to": to}
    return owner.browser.post(f"/decks/{owner.deck}/cards/{place}/move/", form)


@pytest.mark.parametrize(("to", "first"), [(2, LAMP), (99, LAMP), (1, ROPE), (-4, ROPE)])
def test_a_card_moves_to_a_place_or_to_the_nearest_end(owner, to, first):
    reply = move(owner, ROPE, 0, to)
    assert cards_of(owner)[0] == first and len(cards_of(owner)) == 2
    assert f'href="?card={1 if first == ROPE else 2}" aria-current' in reply.text


def test_an_old_page_moves_the_card_that_it_showed_or_none(owner):
    move(owner, ROPE, 0, 2)
    move(owner, ROPE, 0, 1)
    assert cards_of(owner) == (ROPE, LAMP)
    assert move(owner, Card(title="Gone"), 0, 2).status_code == 409
    assert move(owner, ROPE, 0, "").status_code == 422


@pytest.mark.parametrize(
    ("by", "titles"),
    [
        ("title", ["axe", "Épée", "Spell 2", "Spell 10"]),
        ("group", ["Épée", "Spell 10", "axe", "Spell 2"]),
    ],
)
def test_cards_sort_as_in_a_dictionary(owner, by, titles):
    groups = {"Spell 10": "a", "Épée": "A", "Spell 2": "B", "axe": "B"}
    cards = [Card(title=title, group=group) for title, group in groups.items()]
    owner.deck = decks.create(owner.user.pk, Deck(name="Mixed", cards=cards))
    owner.browser.post(f"/decks/{owner.deck}/cards/sort/", {"by": by})
    assert [card.title for card in cards_of(owner)] == titles


def test_a_bad_row_is_named_and_nothing_is_imported(owner):
    file = SimpleUploadedFile("spells.csv", b"title,text,count\nA,a,1\nB,b,lots")
    reply = owner.browser.post("/decks/import/", {"file": file})
    assert reply.status_code == 422 and "Row 3" in reply.text
    assert SavedDeck.objects.count() == 1


def test_an_import_says_what_it_left_out_and_keeps_text_as_text(owner):
    file = SimpleUploadedFile("my_spells.csv", b"title,text,Price\nBob <b> & Co,a,1")
    page = owner.browser.post("/decks/import/", {"file": file}, follow=True).text
    assert "<h1>my spells</h1>" in page and "“Price”" in page
    assert "Bob &lt;b&gt; &amp; Co" in page and "Bob <b>" not in page


def test_the_preview_names_a_character_that_no_font_has_on_any_sheet(owner):
    deck = Deck(name="Odd", cards=[Card(title="A", count=9), Card(title="\U0010fffd")])
    key = f"own:{decks.create(owner.user.pk, deck)}"
    assert "U+10FFFD" in owner.browser.get("/print/cards/preview/", {"deck": key}).text


@pytest.mark.parametrize("account", [True, False])
def test_nobody_else_can_see_or_change_a_deck(owner, account):
    other, base = Member("Other", account=account).browser, f"/decks/{owner.deck}/"
    form = {"name": "Mine", "title": "Mine", "place": 0, "seen": deck_cards.fingerprint(ROPE)}
    form |= {"to": 2, "by": "title"}
    for path in ("about/", "delete/", "cards/", "cards/0/delete/", "cards/0/move/", "cards/sort/"):
        assert other.post(base + path, form).status_code == (404 if account else 403)
    assert other.get(base).status_code == (404 if account else 302)
    for path in ("", "preview/", "cards.pdf", "deck.csv"):
        assert other.get(f"/print/cards/{path}", {"deck": f"own:{owner.deck}"}).status_code == 404
    assert cards_of(owner) == (ROPE, LAMP)


@pytest.mark.parametrize("name", ["Hoard", "H" * 200])
def test_decks_imported_under_one_name_are_told_apart(owner, name):
    content = decks.as_json(SavedDeck.objects.get()).replace('"Loot"', f'"{name}"').encode()
    for _ in range(3):
        owner.browser.post(reverse("deck-import"), {"file": SimpleUploadedFile("a.json", content)})
    rows = SavedDeck.objects.exclude(pk=owner.deck)
    names = {decks.load(owner.user.pk, row.id).deck.name for row in rows}
    assert names == {row.name for row in rows} == {name, f"{name[:190]} (2)", f"{name[:190]} (3)"}
