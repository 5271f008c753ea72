"""A Card Based Fantasy RPG, published at 7goldfish.com."""

from rulesets.card_rpg import creation, decks, numbers, printing, state
from rulesets.card_rpg.sheet import FoeNumbers, Sheet
from rulesets.engine import CharacterRules, Foe, Ruleset, read_data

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
    actions=[creation.create_character],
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
    ),
    decks=decks.decks,
)
