from rulesets.super_clash_mini import prompts, screens


def sheet(table, seat, name, **look):
    view = table.view(seat)
    return screens.sheet(view, view.characters[name], look)


def test_the_chances_on_the_buttons_follow_the_picked_pool(table):
    assert sheet(table, "p1", "Volt", stat="grace")["tasks"]["chances"] == ["91%", "56%"]
    tasks = sheet(table, "p1", "Volt", stat="grace", power="none")["tasks"]
    assert (tasks["chances"], tasks["pool"]) == (["75%", "25%"], {"stat": "grace"})


def test_a_pick_that_makes_no_sense_adds_no_die(table):
    assert sheet(table, "p1", "Volt", stat="luck", power="9")["turn"]["pool"] == {"stat": "force"}


def test_the_chance_against_a_foe_is_the_gms_until_its_numbers_are_shown(table):
    def chance(seat):
        return sheet(table, seat, "Volt", stat="brain", power="none")["turn"]["rivals"][0]["chance"]

    table.do("edit", "Brute", force=1)
    assert (chance("gm"), chance("p1")) == ("75%", None)
    table.do("mark", "Brute", shown=True)
    assert chance("p1") == "75%"


def test_the_chance_against_a_rival_counts_the_damage_that_they_owe(table):
    def chance(seat):
        rivals = sheet(table, seat, "Volt", stat="brain", power="none")["tasks"]["rivals"]
        return next(one["chance"] for one in rivals if one["name"] == "Wisp")

    table.do("edit", "Wisp", force=1, grace=1, brain=2, powers=[])
    assert chance("p1") == "50%"  # one d6 against two
    table.do("damage", "Wisp", amount=1)
    assert chance("gm") == chance("p1") == "75%"  # one against one


def test_damage_owed_by_a_foe_is_overheard_only_once_its_numbers_are_shown(table):
    table.do("set-options", npcs_answer=False)
    table.do("damage", "Brute", amount=1)
    assert table.view("p1").overheard == []
    table.do("mark", "Brute", shown=True)
    assert [one.data for one in table.view("p1").overheard] == [{"amount": 1}]


def test_a_defenders_chance_counts_a_tie_as_lost(table):
    table.do("attack", "Brute", target="Wisp", dice=[1, 1])
    view = table.view("p2")
    (asked,) = view.prompts
    shown = prompts.prompt(view, asked, {f"{asked.id}-power": "none"})
    assert [stat["chance"] for stat in shown["stats"]] == ["50%", "88%", "75%"]


def test_another_players_sheet_has_nothing_to_press(table):
    parts = sheet(table, "p2", "Volt")
    assert list(parts) == ["pool", "growth"]
    assert "stat" not in parts["pool"] and "raises" not in parts["growth"]


def test_the_panel_makes_room_while_a_player_has_to_act(table):
    table.do("start-fight", who=["Volt"])
    table.do("attack", "Volt", target="Brute", stat="brain", dice=[1, 6, 6])
    assert list(screens.board(table.view("p1"), {})) == ["panel:0-2"]
    table.do("next-turn")
    assert not screens.board(table.view("p1"), {})
    assert screens.board(table.view("p2"), {})


def test_a_roll_that_the_gm_asks_for_has_no_power_until_the_player_picks_one(table):
    table.do("call-check", stat="grace", who=["Volt"])
    view = table.view("p1")
    (asked,) = view.prompts
    looks = [{}, {f"{asked.id}-power": "1"}]
    plain, flying = (prompts.prompt(view, asked, look)["stats"][1] for look in looks)
    assert (plain["chance"], plain["pool"]) == ("75%", {"stat": "grace"})
    assert (flying["chance"], flying["pool"]["power"]) == ("91%", "Flight")


def test_the_gm_sees_that_a_foe_has_had_its_move_and_may_allow_another(table):
    table.do("start-fight", who=["Brute"])
    assert not sheet(table, "gm", "Brute")["turn"]["acted"]
    table.do("move", "Brute")
    turn = sheet(table, "gm", "Brute")["turn"]
    assert turn["acted"] and not turn["why_not"]
