from sheets.services import encounters, state


def test_counts_can_be_tuned_and_none_takes_a_kind_out(cast):
    table = state.load(cast.table)
    foes = encounters.read_foes(table, table.seat(cast.gm.seat), "4 goblins and 2 hidden wolves")
    made = encounters.save(cast.table, cast.gm.seat, None, "Ambush", "", handfuls=foes)
    tuned = encounters.save_counts(cast.table, cast.gm.seat, made.id, [0, 5])
    assert [(f.character.name, *rest) for f, *rest in encounters.foes_of(tuned)] == [
        ("Wolf", 5, True)
    ]
    encounters.start(cast.table, cast.gm.seat, made.id)
    assert len(cast.gm.view()["fight"]["order"]) == 5
