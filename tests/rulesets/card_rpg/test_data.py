"""The cards, the professions, character files and what is printed."""

from collections import Counter

import pytest

from rulesets.card_rpg import ruleset
from rulesets.card_rpg.cards import AFFLICTIONS, POWERS, house_cards
from rulesets.card_rpg.professions import PROFESSIONS
from rulesets.card_rpg.skills import ABOUT_SKILL, SKILLS, chance
from rulesets.engine import Dice, Malformed
from rulesets.engine.files import character_from_document, random_character
from sheets.pdf.icons import icon_names

RULES = ruleset.character_rules


def from_file(**data):
    document = {"format": "gmtools-character", "ruleset": "card-rpg", "name": "Pip", "data": data}
    return character_from_document(document).character


def test_the_standard_deck_is_36_cards_of_33_powers():
    (deck,) = [deck for deck in ruleset.decks() if deck.standard]
    titles = Counter(card.title for card in deck.cards)
    assert (deck.size, len(titles), len(deck.groups)) == (36, 33, 12)
    assert {(card.title, card.group) for card in deck.cards if titles[card.title] == 2} == {
        ("Banish or Exorcise", "Cleric"), ("Banish or Exorcise", "Inquisitor"),
        ("Know a Guy", "Performer"), ("Know a Guy", "Rogue"),
        ("Perfect Shot", "Fighter"), ("Perfect Shot", "Hunter"),
    }  # fmt: skip
    assert all(card.gm_note and card.when and card.after for card in deck.cards)


def test_every_icon_exists():
    cards = [card for deck in ruleset.decks() for card in deck.cards]
    assert {card.icon for card in cards} | {i for i, _ in ABOUT_SKILL.values()} <= icon_names()


def test_house_cards_are_enough_and_say_that_they_are_ours():
    assert len(house_cards("heritage")) >= 6
    assert len(house_cards("item")) >= 12
    assert {card.affliction for card in house_cards("status")} == set(AFFLICTIONS)
    ours = [card for card in ruleset.decks()[-1].cards if card.title not in POWERS]
    assert all("made up by gmtools" in card.footnote.lower() for card in ours)


def test_professions_are_within_three_points_of_each_other_against_target_5():
    means = [sum(chance(one.dice[s], 5) for s in SKILLS) / 18 for one in PROFESSIONS.values()]
    assert (len(SKILLS), len(means)) == (18, 12)
    assert max(means) - min(means) <= 0.03


@pytest.mark.parametrize("profession", PROFESSIONS.values(), ids=PROFESSIONS)
def test_a_profession_has_pools_of_one_to_three_dice_and_shines_at_three_or_four(profession):
    dice = dict(profession.dice)
    picks_locks = profession.id in ("rogue", "trapper", "performer", "inquisitor")
    assert bool(dice["pick locks"]) is picks_locks
    if not picks_locks:
        del dice["pick locks"]
    assert all(1 <= len(pool) <= 3 and set(pool) <= {4, 6, 8, 10} for pool in dice.values())
    assert sum(chance(pool, 5) >= 0.75 for pool in dice.values()) in (3, 4)
    assert (dice["violence"] == [4]) is (profession.id in ("cleric", "inquisitor"))


def test_a_file_needs_only_a_profession_and_takes_names_in_any_case():
    pip = from_file(profession="Rogue", cards=["HALFLING", "fear"], spent=["master thief"])
    assert pip.data.profession == "rogue"
    assert RULES.derive(pip).hand == [
        "Rogue",
        "Know a Guy",
        "Wind in the Trees",
        "Halfling",
        "Fear",
    ]
    assert from_file().data.profession == "fighter"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"profession": "baker"}, "profession"),
        ({"cards": ["Wand of Soup"]}, "no card called Wand of Soup"),
        ({"cards": ["Resistance"]}, "only a foe"),
        ({"spent": ["Teleport"]}, "Teleport is listed as spent"),
        ({"dice": {"climb": "d7"}}, "write dice like"),
        ({"cards": [{"name": "Frenzy", "custom": {}}]}, "game’s own cards"),
    ],
)
def test_a_bad_file_names_its_fault(data, message):
    with pytest.raises(Malformed, match=message):
        from_file(**data)


def test_a_trappers_animal_is_named_at_creation(table):
    table.do(
        "create-character", by="p1", profession="trapper", heritage="elf", animal="Mo", size="small"
    )
    (trapper,) = table.game.party
    assert (trapper.data.animal.name, trapper.owner) == ("Mo", "p1")
    assert table.hand(trapper.id) == ["Trapper", "Animal Buddy", "Magical Herbs", "Poison", "Elf"]


def test_random_characters_come_in_every_profession():
    made = {random_character(ruleset, Dice(seed)).data.profession for seed in range(80)}
    assert made == set(PROFESSIONS)


def test_a_printed_hand_has_the_characters_own_dice_and_cards_and_no_gm_notes():
    custom = {"name": "Frog Ring", "custom": {"text": "Ribbit."}}
    deck = RULES.hand(from_file(cards=[custom, "Injury", "Injury"], dice={"swim": "d12"}))
    assert [(card.title, card.count) for card in deck.cards[4:]] == [
        ("Frog Ring", 1),
        ("Injury", 2),
    ]
    assert {stat.label: stat.value for stat in deck.cards[0].stats}["Swim"] == "d12"
    assert not any(card.gm_note for card in deck.cards)
