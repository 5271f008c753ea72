import re
from dataclasses import replace

import pytest

from rulesets.engine import Dice
from rulesets.engine.conversion import convert_foe
from rulesets.engine.files import random_character
from rulesets.engine.forecast import Skirmish
from rulesets.engine.registry import all_rulesets, get_ruleset
from rulesets.engine.simulation import play_out
from sheets.adventures.reader import read_adventure, replace_place
from sheets.adventures.reader.model import Known
from sheets.cartography.level import STEPS
from sheets.cartography.plan import Plan
from sheets.dungeons.generator import Order, Party, generate, nobody, roll_again, themes
from sheets.dungeons.generator.fights import Band, Foe, stat_line
from sheets.dungeons.generator.wording import foes

RPGS = [game for game in all_rulesets() if game.is_rpg]
CARDS = get_ruleset("card-rpg")  # it has no forecasts, so its dungeons are quick to make
FORCED = re.compile(r"\]\(#(?:foes|loot|check)")


def made(ruleset=CARDS, **asked):
    dungeon = generate(Order(**asked), nobody(ruleset))
    return read_adventure(dungeon.text), dungeon.level


def heroes(ruleset, number):
    made = [random_character(ruleset, Dice(seed)) for seed in range(number)]
    party = [one.model_copy(update={"id": f"h{at}"}) for at, one in enumerate(made)]
    return Party(ruleset, party, ruleset.options())


def test_a_seed_gives_one_dungeon():
    assert generate(Order(seed=7), nobody(CARDS)) == generate(Order(seed=7), nobody(CARDS))
    assert made(seed=7)[0].text != made(seed=8)[0].text


@pytest.mark.parametrize("theme", themes())
@pytest.mark.parametrize("places", [5, 6, 7, 8, 12, 19, 30])
def test_a_dungeon_is_whole(theme, places):
    adventure, level = made(theme=theme, places=places, seed=places)
    keys = [str(key) for key in range(1, places + 1)]
    assert [place.key for place in adventure.places] == keys
    assert sorted((area.key for area in level.areas if area.key), key=int) == keys
    assert len({place.name for place in adventure.places}) == places
    assert all(place.passage.read_aloud for place in adventure.places)
    assert adventure.wandering and not adventure.warnings and "{" not in adventure.text
    for label in ("**Trap.**", "**Clue.**", "**Secret.**", "**Treasure.**", "tells them"):
        assert label in adventure.text

    ways = {
        (one.key, way.to): way.secret for one in adventure.places for way in one.exits if way.to
    }
    assert all(ways[there, here] == secret for (here, there), secret in ways.items())
    assert len(ways) == len(level.doors) - 1  # each corridor has two ends, and there is a way in
    open_ways = [pair for pair, secret in ways.items() if not secret]
    reached = ["1"]
    for key in reached:
        reached += [to for here, to in open_ways if here == key and to not in reached]
    assert set(keys) - set(reached) == {str(places - 1)}
    assert len(open_ways) // 2 >= len(reached)  # a tree has one fewer

    in_places = [one for place in adventure.places for one in place.buttons if one.kind != "place"]
    assert all(one.by_hand for one in in_places), [one.text for one in in_places if not one.by_hand]
    assert sum(one.by_hand for one in adventure.buttons.values()) == len(
        FORCED.findall(adventure.text)
    )
    assert all(group.block for one in in_places if one.kind == "foes" for group in one.groups)


@pytest.mark.parametrize("theme", themes().values(), ids=themes())
def test_no_row_of_a_theme_makes_a_stray_button_or_leans_on_the_row_before(theme):
    rooms = [*theme.entrances, *theme.vaults, *theme.lairs]
    rooms += [room for wing in theme.wings for room in wing.rooms]
    assert len({room.name for room in rooms}) == len(rooms)
    notes = [room.note for room in rooms] + [trap.springs for trap in theme.traps]
    assert not [note for note in notes if re.match(r"(It|Its|They|Their|She|He)\b", note)]
    rows = [*rooms, *theme.traps, *theme.people, *theme.cracks]
    rows += [(one.manner, one.doing) for wing in theme.wings for one in wing.creatures]
    rows += [(one.reason, one.truth, one.doom, one.seen, one.parley) for one in theme.plots]
    rows += [(one.bane_does, one.confession, *one.signs) for one in theme.plots]
    text = "\n\n".join([*theme.happenings, *(words for row in rows for words in row)])
    text = re.sub(r"\{.*?\}", "Ash", text)
    # The reader takes "a spider" for a tickle spider, if that is the only spider with numbers.
    wings = [[one.name for one in wing.creatures] for wing in theme.wings]
    villains = [[plot.villains[at] for plot in theme.plots] for at in range(3)]
    followers = [one.name for plot in theme.plots for one in plot.followers]
    stray = set()
    known = Known(foes=tuple(foe.name for game in RPGS for foe in game.character_rules.foes))
    for names in (*wings, *villains, followers):
        blocks = "\n\n".join(stat_line(name, "bite", 5) for name in names)
        adventure = read_adventure(f"## 1. All\n\n{text}\n\n## 2. Foes\n\n{blocks}", known)
        stray |= {button.text for button in adventure.places[0].buttons}
    assert not stray


@pytest.mark.parametrize("seeds", [8, pytest.param(300, marks=pytest.mark.soak)])
@pytest.mark.parametrize("theme", themes())
def test_the_map_joins_what_the_text_joins_and_no_key_lies_at_its_door(theme, seeds):
    for seed in range(seeds):
        adventure, level = made(theme=theme, seed=seed, places=8 + seed % 9)
        plan = Plan(level)
        assert not any(plan.openings.values())
        for place in adventure.places:
            corridors = [other for other, _door in plan.ways_from(place.key) if other]
            joined = {end for one in corridors for end, _door in plan.ways_from(one)}
            assert joined - {place.key} == {way.to for way in place.exits if way.to}
            assert all(one.by_hand for one in place.buttons if one.kind != "place"), place.text
            assert not ("**The key.**" in place.text and "locked door" in place.text)


@pytest.mark.parametrize("theme", themes().values(), ids=themes())
def test_every_foe_finds_its_numbers_alone_or_in_a_band(theme):
    kinds = [one.name for wing in theme.wings for one in wing.creatures]
    kinds += [one.name for plot in theme.plots for one in plot.followers]
    bands = [foes([Band(Foe(name), number)]) for name in kinds for number in (1, 3)]
    villains = [name for plot in theme.plots for name in plot.villains]
    bands += [foes([Band(Foe(name), 1)], name) for name in villains]
    blocks = [stat_line(name, "bite", 5) for name in (*kinds, *villains)]
    hall = read_adventure("\n\n".join(["## 1. Hall", *bands, "## 2. Foes", *blocks])).places[0]
    assert len(hall.buttons) == len(bands)
    assert [one.text for one in hall.buttons if not one.groups[0].block] == []


def test_the_childrens_theme_comes_only_when_it_is_asked_for():
    assert {Order(seed=seed).theme_id for seed in range(60)} == set(themes()) - {"burrow"}


def test_a_check_is_for_the_skill_that_the_room_needs():
    text = made(seed=1)[0].text
    assert "without a fight ([Stealth, tricky]" in text and "picked ([Pick Locks, tricky]" in text


def test_the_maps_doors_face_as_the_text_says():
    adventure, level = made(seed=3, places=20)
    middles = {
        area.key: [sum(axis) / len(axis) for axis in zip(*area.outline, strict=True)]
        for area in level.areas
    }
    for place in adventure.places:
        for facing, to in re.findall(r"(north|east|south|west) to (\d+)", place.text):
            gap = [b - a for a, b in zip(middles[place.key], middles[to], strict=True)]
            assert sum(one * step for one, step in zip(gap, STEPS[facing], strict=True)) > 4


@pytest.mark.parametrize("seed", range(4))
def test_clues_are_true(seed):
    adventure, _level = made(seed=seed)
    host = adventure.place(re.search(r"This is true \(see room (\d+)", adventure.text)[1])
    mark = re.search(r"Pressing the (.+?) swings", host.text)[1]
    assert mark in adventure.place("1").text and ("11", True) in host.exits
    bane, key = re.search(r"weakness: (.+?) \(see room (\d+)", adventure.text).groups()
    assert f"[{bane}](#loot)" in adventure.place(key).text


def test_every_room_can_be_rolled_again_and_the_rest_stay():
    order = Order(seed=5, places=30)
    before = made(seed=5, places=30)[0]
    for place in before.places[::7] + before.places[-2:]:
        name, body = roll_again(order, nobody(CARDS), before.text, int(place.key), place.name, 1)
        after = read_adventure(replace_place(before.text, place.key, body, name))
        assert name not in {one.name for one in before.places}
        assert after.place(place.key).exits == place.exits
        same = [a.text == b.text for a, b in zip(before.places, after.places, strict=True)]
        assert same.count(False) == 1


@pytest.mark.parametrize("game", ["d20-basic", "d20-adventure", "super-clash-mini"])
@pytest.mark.parametrize("size", [2, 6])
def test_fights_suit_the_party(game, size):
    ruleset = get_ruleset(game)
    party = heroes(ruleset, size)
    adventure = read_adventure(generate(Order(seed=1, places=5), party).text)
    chances = []
    for place in adventure.places:
        for button in (one for one in place.buttons if one.kind == "foes"):
            kinds = [
                (convert_foe(ruleset, one.block).file, int(one.count)) for one in button.groups
            ]
            met = [
                file.character.model_copy(update={"id": f"{file.character.name}{at}"})
                for file, count in kinds
                for at in range(count)
            ]
            fight = Skirmish(party.heroes, met, party.options)
            chances.append(play_out(ruleset.fights.tactics, fight, 300, Dice(9)).chance)
    on_the_way, last = chances
    assert on_the_way > 0.9 and 0.68 < last < 0.98


def test_a_game_that_says_nothing_of_adventures_meets_its_own_foes():
    silent = replace(get_ruleset("d20-basic"), adventures=None)
    adventure, _level = made(silent, seed=1, places=5)
    met = {g.name for one in adventure.buttons.values() if one.kind == "foes" for g in one.groups}
    assert met and met <= {foe.name for foe in silent.character_rules.foes}
    assert "THAC0" not in adventure.text and "a test of" in adventure.text
