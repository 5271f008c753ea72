"""A Card Based Fantasy RPG, published at 7goldfish.com."""

from rulesets.card_rpg import checks, creation, dealing, decks, effects, harm, numbers, playing, printing, rulings, scenes, state, workshop
from rulesets.card_rpg.sheet import FoeNumbers, Sheet
from rulesets.engine import CharacterRules, Foe, Request, Ruleset, read_data

ruleset = Ruleset(
    id="card-rpg",
    name=decks.GAME,
    blurb="No sheet, only a hand of cards: light fantasy that children can play.",
    credit=printing.CREDIT,
    icon="sparkles",
    hue=300,
    state=state.State,
    options=state.Options,
    view=state.seen_state,
    redraw=state.redraw,
    actions=[
        creation.create_character,
        checks.check, checks.attack, checks.call_roll, checks.follow_lead, checks.settle_roll,
        playing.play_card, effects.dismiss, effects.pass_time,
        harm.deal_status, harm.damage, harm.heal,
        dealing.deal_card, dealing.take_card, dealing.return_card, dealing.give_card,
        scenes.mark_acted, scenes.new_round, scenes.end_scene, scenes.end_session, scenes.end_adventure,
        workshop.edit, workshop.edit_dice, workshop.make_card, workshop.delete_card, workshop.edit_note,
    ],
    questions=[checks.answer_call, playing.answer_rescue, rulings.rule_on_power],
    characters=CharacterRules(
        sheet=Sheet,
        derive=numbers.derive,
        vitals=numbers.vitals,
        random=creation.random_character,
        printed_sheet=printing.printed_sheet,
        gm_reference=printing.gm_reference,
        hand=decks.hand,
        foes=[Foe(**foe) for foe in read_data(__file__, "foes.toml")["foes"]],
        quick_foe=(FoeNumbers, creation.quick_foe),
        edited=workshop.follow_edit,
        on_arrive=workshop.take_table_dice,
        on_leave=scenes.forget,
    ),
    decks=decks.decks,
    demo=[
        *(
            Request(action="create-character", params={"name": name, "profession": profession, "heritage": heritage})
            for name, profession, heritage in [
                ("Pip Quickstep", "rogue", "Halfling"),
                ("Bryn Thunderhill", "fighter", "Dwarf"),
                ("Willow Dewdrop", "druid", "Elf"),
                ("Una Starling", "paladin", "Human"),
            ]
        ),
        Request(action="end-scene", params={"title": "The troll’s bridge"}),
        Request(action="add-foes", params={"name": "Troll"}),
        Request(action="add-foes", params={"name": "2 goblins"}),
        Request(action="add-foes", params={"name": "Swamp witch", "hidden": True}),
        Request(action="call-roll", params={"skill": "observe"}),
    ],
)
