"""Things and house rules. Each point of a bonus is one more d6."""

from rulesets.engine import Dice
from rulesets.engine.forecast import Skirmish
from rulesets.engine.simulation import left_out, play_out
from rulesets.engine.things.screen import uses_part
from rulesets.super_clash_mini import ruleset

RAY = {
    "name": "Freeze ray",
    "uses": 1,
    "recharge": "rest",
    "use": {
        "attack": "brain",
        "damage": 2,
        "condition": {"name": "Frozen", "bonuses": {"defense": -1}},
    },
}
GAS = {"name": "Gas", "use": {"targets": "several", "save": "force", "difficulty": 2, "damage": 2}}


def chances(table, who):
    view = table.view()
    [button] = uses_part(view, view.characters[who], {})["buttons"]
    return {target["id"]: target["chance"] for target in button["targets"]}


def skirmish(table):
    return Skirmish([table["Volt"]], [table["Brute"]], table.game.options)


def wins(table):
    return play_out(ruleset.fights.tactics, skirmish(table), 400, Dice(1)).chance


def test_a_bonus_is_more_dice_and_explains_itself(table):
    table.do("give-thing", "Volt", thing={"name": "Visor", "bonuses": {"brain": 1}})
    [check] = table.do("check", "Volt", stat="brain", dice=[1, 4])
    assert check.rolls[0].arithmetic == "successes on Brain 1d6 + Visor 1d6"
    assert "Visor 1" in table.derived("Volt").explain["brain"]


def test_a_defense_bonus_counts_against_attacks_and_not_in_a_contest(table):
    table.do("give-thing", "Brute", thing={"name": "Plates", "bonuses": {"defense": 1}})
    view = table.view()
    parts = ruleset.screens.sheet(view, view.characters["Volt"], {"stat": "brain", "power": "none"})
    assert parts["tasks"]["rivals"][0]["chance"] == "50%"  # 1d6 against 2d6
    assert parts["turn"]["rivals"][0]["chance"] == "31%"  # against 3d6: 5/16
    attack = table.do("attack", "Volt", target="Brute", stat="brain")[0]
    assert len(attack.rolls[1].dice) == 3


def test_a_gadget_attacks_leaves_its_condition_and_comes_back_with_a_rest(table, stats):
    table.do("give-thing", "Volt", thing=RAY)
    assert chances(table, "Volt")["Brute"] == "50%"
    table.do("use-thing", "Volt", thing="Freeze ray", target="Brute", dice=[4, 4, 1])
    assert sum(stats("Brute")) == 2 and table["Brute"].conditions[0].name == "Frozen"
    assert table["Volt"].things[0].left == 0
    table.do("rest")
    assert table["Volt"].things[0].left == 1


def test_a_hero_defends_against_a_foes_named_attack(table):
    table.do("give-thing", "Brute", thing=RAY)
    table.do("use-thing", "Brute", thing="Freeze ray", target="Volt", dice=[6])
    table.answer(by="p1", stat="brain", dice=[1])
    assert table.game.prompts[0].data == {"amount": 2}
    assert table["Volt"].conditions[0].name == "Frozen"


def test_a_save_needs_successes_and_halves_the_damage(table, stats):
    table.do("give-thing", "Volt", thing=GAS)
    assert chances(table, "Volt")["Brute"] == "75%"
    table.do("use-thing", "Volt", thing="Gas", targets=["Brute"], dice=[4, 5])
    assert sum(stats("Brute")) == 3


def test_a_critical_hit_deals_more_and_a_fumble_gives_an_advantage(table, stats):
    table.do("set-options", critical_hits=True, fumbles=True)
    table.do("attack", "Volt", target="Brute", stat="brain", dice=[1, 6, 1])
    assert table["Brute"].data.advantage
    table.do("attack", "Volt", target="Brute", stat="grace", dice=[4, 4, 1, 1, 1])
    assert sum(stats("Brute")) == 2


def test_a_lone_foe_at_half_its_points_rolls_for_morale(table):
    table.do("set-options", morale=True)
    table.do("start-fight")
    table.do("damage", "Brute", amount=2, dice=[4, 4])
    assert table["Brute"].absent


def test_a_forecast_plays_bonuses_and_attacks_and_says_what_it_leaves_out(table):
    plain = wins(table)
    fists = {"attack": "force", "damage": 3, "times": 2}
    for thing in {"name": "Fists", "bonuses": {"attack": 4}, "use": fists}, GAS:
        table.do("give-thing", "Brute", thing=thing)
    assert wins(table) < plain - 0.5
    assert left_out(ruleset.fights.tactics, skirmish(table)) == ["Gas"]
