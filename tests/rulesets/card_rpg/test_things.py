"""Things are cards here, and the house rules that have a meaning for them."""

import pytest

from rulesets.card_rpg import decks, printing, ruleset
from rulesets.engine import Refusal
from rulesets.engine.cards import Card, Stat
from sheets.decks.formats.files import read_deck, write_deck

WAND = {
    "name": "Wand of Sparks",
    "uses": 2,
    "recharge": "scene",
    "bonuses": {"attack": 1},
    "use": {"attack": "violence", "damage": 2},
}
BREATH = {
    "name": "Fire breath",
    "kind": "ability",
    "use": {"targets": "several", "save": "jump", "difficulty": 5, "damage": 1},
}
DICE = {"violence": "d6 d8", "jump": "d6 d8", "climb": "d6 d8"}


def parts(table, who="Hero", seat="gm", **look):
    view = table.view(seat)
    return ruleset.screens.sheet(view, view.characters[who], look)


def tile(table, skill, **look):
    return next(one for one in parts(table, **look)["skills"]["skills"] if one["id"] == skill)


def texts(events):
    return [event.text for event in events]


def test_a_thing_arrives_as_a_card_whose_bonus_shows_in_the_odds_and_the_roll(table):
    table.hero("fighter", dice=DICE)
    table.do("give-thing", "Hero", thing={"name": "Gecko gloves", "bonuses": {"Climb": 1}})
    assert "Gecko gloves" in table.hand() and not table["Hero"].things
    assert tile(table, "climb")["chance"] == "81%"  # 1 − 3/6 × 3/8
    assert tile(table, "jump")["chance"] == "67%"
    [check] = table.do("check", "Hero", skill="climb", dice=[4, 2])
    assert check.data["success"] and check.rolls[0].arithmetic == "4 + Gecko gloves 1"


def test_a_wand_rolls_counts_its_plays_and_comes_back_with_the_scene(table):
    table.hero("fighter", dice=DICE)
    table.foe(successes=5)
    table.do("give-thing", "Hero", thing=WAND)
    card = next(p for p in parts(table).values() if p.get("card", {}).get("name") == WAND["name"])
    assert card["ways"][0]["chance"] == "67%"  # 5 or more, with its +1, reaches 6
    table.do("use-thing", "Hero", by="p1", thing="wand of sparks", target="Ogre", dice=[5, 1])
    assert table.left() == 3
    table.play("Wand of Sparks", target="Ogre", dice=[4, 4])
    assert table.left() == 3 and "Wand of Sparks" not in table.hand()
    table.play("Blademaster")
    assert table.left() == 1
    table.do("end-scene")
    assert table["Hero"].data.cards[0].left == 2 and "Blademaster" not in table.hand()


def test_heroes_roll_to_avoid_a_foes_named_attack(table):
    table.hero("fighter", dice=DICE)
    table.add("Ally", {"profession": "wizard", "dice": DICE}, owner="p2")
    table.foe("Drake", things=[BREATH])
    [card] = parts(table, "Drake")["foe-cards"]["cards"]
    assert [chance for _, _, chance in card["targets"]] == ["33%", "33%"]
    table.do("use-thing", "Drake", thing="Fire breath", targets=["Hero", "Ally"])
    table.answer(by="p1", dice=[4, 4])
    table.answer(by="p2", dice=[5, 1])
    assert (table.afflictions(), table.afflictions("Ally")) == (["injury"], [])


def test_a_foes_attack_waits_for_a_rescue(table):
    table.hero("fighter", "Catfolk", dice=DICE)
    table.foe("Drake", things=[BREATH])
    table.do("unleash", "Drake", card="Fire breath", targets=["Hero"])
    table.answer(by="p1", dice=[1, 1])
    assert table.afflictions() == []
    table.answer(by="p1")
    assert table.afflictions() == ["injury"]


def test_a_status_that_a_card_leaves_lowers_a_foes_target_for_the_scene(table):
    table.hero("fighter")
    table.foe(target=6)
    tangled = {"name": "Tangled", "rounds": 2, "bonuses": {"target": -2}}
    table.do("give-thing", "Hero", thing={"name": "Net", "use": {"condition": tangled}})
    table.play("Net", target="Ogre")
    assert table.view().characters["Ogre"].stats[0] == ("Target", "4", "6 − Tangled 2")
    table.do("end-scene")
    assert table.view().characters["Ogre"].stats[0].value == "6"


def test_a_thing_named_as_one_of_the_authors_cards_does_not_take_its_place(table):
    table.hero("fighter")
    table.do("give-thing", "Hero", thing={"name": "Frenzy", "kind": "ability"})
    assert table.hand()[-1] == "Frenzy (own)"


def test_a_player_writes_down_plain_gear_and_parts_with_it(table):
    table.hero("fighter")
    table.do("add-gear", "Hero", by="p1", name="Rope")
    assert table.hand()[-1] == "Rope"
    table.do("hand-thing", "Hero", by="p1", thing="Rope", target=table.ally())
    assert "Rope" not in table.hand() and "Rope" in table.hand("Ally")
    table.do("drop-thing", "Ally", by="p2", thing="Rope")
    assert "Rope" not in table.hand("Ally")


def test_a_refusal_that_quotes_a_huge_name_keeps_only_its_two_ends(table):
    table.hero("fighter")
    table.do("add-gear", "Hero", by="p1", name="Rope")
    with pytest.raises(Refusal, match=r"^Hero has no card called 9{,300}…9{,300}\.$"):
        table.do("drop-thing", "Hero", by="p1", thing="9" * 5000)


@pytest.mark.parametrize(("edge", "chance"), [("advantage", "83%"), ("disadvantage", "33%")])
def test_advantage_doubles_or_drops_the_largest_die(table, edge, chance):
    table.hero("fighter", dice=DICE)
    with pytest.raises(Refusal, match="house rule"):
        table.do("check", "Hero", skill="climb", edge=edge)
    table.do("set-options", advantage=True)
    assert tile(table, "climb", edge=edge)["chance"] == chance
    [check] = table.do("check", "Hero", skill="climb", edge=edge)
    sides = [die.sides for die in check.rolls[0].dice]
    assert sides == ([6, 8, 8] if edge == "advantage" else [6])


def test_a_critical_hit_counts_twice_and_a_fumble_fails_beyond_rescue(table):
    table.hero("fighter", dice=DICE)
    table.foe(successes=5)
    table.do("set-options", critical_hits=True, fumbles=True)
    table.do("attack", "Hero", target="Ogre", dice=[1, 8])
    table.do("attack", "Hero", target="Ogre", dice=[1, 7])
    assert table.left() == 2
    assert tile(table, "climb", modifier="9")["chance"] == "98%"  # 47/48
    table.do("attack", "Hero", target="Ogre", modifier=9, dice=[1, 1])
    assert table.left() == 2 and table.asked == []


def test_tougher_heroes_take_more_injuries(table):
    table.hero("fighter")
    table.do("set-options", bonus_injuries=1)
    table.do("damage", "Hero", amount=3)
    assert table.derived("Hero").status == "ok"
    table.do("damage", "Hero")
    assert table.derived("Hero").status == "out"


@pytest.mark.parametrize(
    ("more", "told"),
    [
        ({}, "Hero loses one injury, 1 left."),
        ({"cures": 100}, "Hero loses 2 injuries, none left."),
    ],
)
def test_an_own_card_cures_one_unless_it_says_more_and_the_log_counts(table, more, told):
    table.hero("fighter", "Injury", "Injury")
    table.do("make-card", name="Salve", clears=["injury"], **more)
    table.do("deal-card", "Hero", card="Salve")
    assert told in texts(table.play("Salve"))


def test_healing_someone_who_stays_out_says_so(table):
    table.hero("fighter", *["Injury"] * 4)
    assert texts(table.do("heal", "Hero")) == [
        "Hero loses one injury, 3 left, and is still out of the scene."
    ]


@pytest.mark.parametrize("ending", ["end-scene", "end-session", "beaten"])
def test_a_power_that_was_never_ruled_on_comes_back(table, ending):
    table.hero("cleric")
    table.foe()
    table.play("Banish or Exorcise", target="Ogre")
    told = table.do("damage", "Ogre", amount=3) if ending == "beaten" else table.do(ending)
    assert "Banish or Exorcise" in table.hand() and table.asked == []
    assert any("Hero keeps Banish or Exorcise" in text for text in texts(told))
    assert table.left() == (0 if ending == "beaten" else 3)


def test_a_declined_power_of_one_play_comes_back_too(table):
    table.hero("fighter")
    table.foe()
    table.do("make-card", name="Last word", kind="power", use="once", succeeds=["violence"])
    table.do("deal-card", "Hero", card="Last word")
    table.play("Last word")
    table.rule("declined")
    assert "Last word" in table.hand()


def test_the_tables_beast_dice_are_printed_for_a_druid(table):
    table.hero("druid")
    table.do("set-options", small_die=6, middling_die=10)
    options, words = table.game.options, "d6 if small, d10 if middling"
    tiles = printing.printed_sheet(table["Hero"], options).blocks[0].tiles
    [powers] = [deck for deck in decks.decks(table.view()) if deck.id == "powers"]
    cards = [*decks.hand(table["Hero"], options).cards, *powers.cards]
    printed = [one for one in [*tiles, *cards] if one.title.startswith("Become")]
    assert len(printed) == 9 and all(words in one.text for one in printed)


def test_targets_stay_in_order(table):
    with pytest.raises(Refusal, match="Heroic 3 cannot be below Hard 7") as refused:
        table.do("set-options", tricky=4, heroic=3)
    assert refused.value.field == "heroic"


def test_the_log_calls_an_option_what_the_form_does(table):
    [event] = table.do("set-options", cards_return="session")
    assert event.detail.endswith("Adventure → Night")


def test_each_list_of_cards_to_deal_names_only_its_own(table):
    table.hero("fighter")
    table.do("make-card", name="Lamp")
    table.do("make-card", name="Soaked", kind="status")
    deal = parts(table)["deal"]
    assert (deal["own_statuses"], deal["own_others"]) == (["Soaked"], ["Lamp"])


def test_copies_of_a_card_print_as_one_row(table):
    table.hero("fighter", "Injury", {"name": "Injury", "detail": "ankle"}, "Injury")
    page = repr(printing.printed_sheet(table["Hero"]))
    assert "Injury × 3" in page and page.count("ankle") == 1


def own_deck(table, kind="csv"):
    """As it comes back from a spreadsheet."""
    deck = read_deck(write_deck(decks.decks(table.view())[0], kind)).deck
    return [card.model_dump() for card in deck.cards]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_tables_cards_and_dice_reach_another_table_whole(table, kind):
    table.do("make-card", name="Wand", uses=3, harms=2, reach="several", difficulty=7)
    table.do("make-card", name="Salve", clears=["injury"], cures=2, use="once", note="Secret")
    table.do("make-card", name="Cloak", use="held", boosts=["stealth"], die=10, wards=["fear"])
    table.do("make-card", name="Hex", kind="power", leaves="Fear", rolls="knowledge", cures=1)
    table.do("make-card", name="Soaked", kind="status", back="scene", bonuses={"rolls": -1})
    table.do("edit-dice", profession="rogue", pools={"climb": "d12", "swim": ""})
    other = type(table)(ruleset)
    other.do("make-cards", cards=own_deck(table, kind))
    ours, theirs = table.game.state, other.game.state
    assert (theirs.dice, theirs.notes) == (ours.dice, ours.notes)
    assert sorted(theirs.designs, key=repr) == sorted(ours.designs, key=repr)


def test_an_edited_row_changes_the_card_in_every_hand(table):
    table.hero("fighter")
    table.do("make-card", name="Salve", clears=["injury"])
    table.do("deal-card", "Hero", card="Salve")
    [row] = own_deck(table)
    table.do("make-cards", cards=[row | {"text": "Minty.", "stats": (), "when": "At dawn"}])
    face = table["Hero"].data.cards[0].face
    assert (face.text, face.when, face.clears) == ("Minty.", "At dawn", ["injury"])


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"stats": [Stat(label="Speed", value="3")]}, "Odd: No line of its stats can be called"),
        ({"stats": [Stat(label="Rescues", value="Flying")]}, "Odd: Rescues must be"),
        ({"after": "Eaten"}, "Odd: Its “after” must be"),
    ],
)
def test_a_row_that_cannot_be_read_is_named(table, fields, why):
    with pytest.raises(Refusal, match=why):
        table.do("make-cards", cards=[Card(title="Odd", **fields).model_dump()])


def test_things_join_the_tables_own_cards(table):
    table.hero("fighter")
    table.do("make-cards", things=[WAND])
    table.do("deal-card", "Hero", card="Wand of Sparks")
    assert table["Hero"].data.cards[0].face.harms == 2
