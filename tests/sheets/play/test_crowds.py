def attack_of(view, actor):
    offer = next(one for one in view["actions"] if (one["name"], one["actor"]) == ("attack", actor))
    return offer["params"]["properties"]["target"]


def test_the_gms_view_grows_in_step_with_the_table_and_every_choice_can_be_had(cast):
    hero, sizes = cast.player.add("Pell"), []
    for _ in range(3):
        cast.gm.do("add-foes", name="Goblin", count=30)
        sizes.append(len(cast.gm.api("GET", "").content))
    assert sizes[2] - sizes[1] < 1.02 * (sizes[1] - sizes[0])

    view = cast.gm.view()
    goblin = view["characters"][-1]["id"]
    assert len(attack_of(view, hero)["x-choices"]) == 90
    brief = attack_of(view, goblin)
    assert brief["x-more-choices"] and hero in [one["value"] for one in brief["x-choices"]]
    own = cast.gm.call("GET", f"/tables/{cast.table}?actor={goblin}")
    assert {one["actor"] for one in own["actions"]} == {goblin}
    assert len(attack_of(own, goblin)["x-choices"]) == 90


def test_a_player_learns_nothing_by_asking_for_a_foes_actions(cast):
    orc, lurker = cast.gm.add("Orc", npc=True), cast.gm.add("Lurker", npc=True, hidden=True)
    assert cast.player.call("GET", f"/tables/{cast.table}?actor={orc}")["actions"] == []
    assert cast.player.api("GET", f"/tables/{cast.table}?actor={lurker}").status_code == 404
