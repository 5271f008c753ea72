"""The printed sheet and the GM's page."""

from rulesets.deeds_and_doers.sheet import QUESTIONS, Character, Options
from rulesets.engine.layout import (
    Column,
    Columns,
    Conditions,
    Field,
    Fields,
    Listing,
    Look,
    MapGrid,
    Notes,
    Page,
    Panel,
    Rule,
    Rules,
    Writing,
)

GAME = "Deeds & Doers"
CREDIT = "We know Deeds & Doers from a review only. This does not carry its published rules."

_LOOK = Look("#7a2e1d", "feather", "manuscript")
_USUAL = Options()
_WAY = [
    Rule("Rolling", "Only players roll, and only with something that matters at stake."),
    Rule("Harm", "There are no hit points. The GM gives injuries and conditions."),
    Rule("A deed (our ruling)", "The GM names the risk, a player rolls, the GM tells the outcome."),
    Rule("The dice", "Take them, and how to read them, from your own copy of the game."),
]


def _deeds(*first: Column) -> Listing:
    columns = [*first, Column("Deed and risk", 4), Column("Roll", 1), Column("What came of it", 4)]
    return Listing(columns, min_rows=6, grow=True)


def printed_sheet(character: Character | None, options: Options = _USUAL) -> Page:
    sheet = character.data if character else None
    things = [[thing] for thing in sheet.belongings] if sheet else []
    description = Writing(sheet.description if sheet else None, min_lines=3)
    return Page(
        GAME,
        character.name if character else None,
        _LOOK,
        [
            Panel("Description", [description], "user-round"),
            Columns(
                [
                    [Panel("Belongings", [Listing([Column("")], things, min_rows=7)], "backpack")],
                    [Panel("Injuries and conditions", [Conditions(grow=True)], "bandage")],
                ]
            ),
            Panel("Chronicle of deeds", [_deeds()], "scroll-text"),
            Panel("Notes", [Notes(grow=False)], "feather"),
            Rules(_WAY, columns=2),
        ],
        fields=[Field("Player", weight=2), Field("The table’s dice", options.expression or None)],
        credit=CREDIT,
    )


def gm_reference(options: Options = _USUAL) -> Page:
    answers = [Fields([Field(f"{n}. {text}")]) for n, text in enumerate(QUESTIONS.values(), 1)]
    rooms = Listing([Column("Room"), Column("What waits there", 3)], min_rows=8, grow=True)
    return Page(
        GAME,
        "GM’s reference",
        _LOOK,
        [
            Panel("Four answers, in order", answers, "feather"),
            Columns(
                [
                    [Panel("A very small dungeon", [MapGrid(min_rows=14, grow=False)], "map")],
                    [Panel("Key", [rooms], "key-round")],
                ]
            ),
            Panel("Chronicle of deeds", [_deeds(Column("Doer", 2))], "scroll-text"),
            Rules(_WAY, columns=2),
        ],
        fields=[Field("Chapter"), Field("The table’s dice", options.expression or None)],
        credit=CREDIT,
    )
