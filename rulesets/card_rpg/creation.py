"""Making characters and foes."""

from pydantic import Field

from rulesets.card_rpg.cards import house_cards
from rulesets.card_rpg.hands import fresh_card
from rulesets.card_rpg.professions import PROFESSIONS, ProfessionId
from rulesets.card_rpg.sheet import MAX_CARDS, Animal, FoeNumbers, FoeState, Held, Sheet, Size
from rulesets.card_rpg.skills import folded, listed
from rulesets.card_rpg.state import Character, Play
from rulesets.engine import Dice, Foe, Line, Malformed, Model, Text, action, read_data
from rulesets.engine.rpg import typing_in
from rulesets.engine.things import Thing, add_to

FOES = [Foe(**foe) for foe in read_data(__file__, "foes.toml")["foes"]]
_NAMES = read_data(__file__, "names.toml")


def _random_name(dice: Dice) -> str:
    return f"{dice.choice(_NAMES['first'])} {dice.choice(_NAMES['last'])}"


def random_character(dice: Dice) -> tuple[str, Sheet]:
    profession = dice.choice(list(PROFESSIONS.values()))
    sheet = Sheet(profession=profession.id, cards=[Held(name=dice.choice(_heritages()))])
    if sheet.animal:
        sheet.animal = Animal(**dice.choice(_NAMES["animals"]))
    return _random_name(dice), sheet


def quick_foe(numbers: FoeNumbers) -> Sheet:
    return Sheet(foe=FoeState(**numbers.model_dump()))


def _heritages() -> list[str]:
    return [card.name for card in house_cards("heritage")]


class NewCharacter(Model):
    name: Line = Field("", max_length=80, description="A random one, if left out.")
    profession: ProfessionId = "fighter"
    heritage: Line = Field("", examples=_heritages())
    animal: Line = Field("", max_length=80, description="A trapper's animal.")
    size: Size = "middling"


@action("create-character", "Make a character")
def create_character(play: Play, params: NewCharacter) -> None:
    sheet = Sheet(profession=params.profession)
    if params.heritage:
        if folded(params.heritage) not in map(folded, _heritages()):
            raise Malformed(f"Choose {listed(_heritages())}, or none.", field="heritage")
        sheet.cards += filter(None, [fresh_card(play.game.state, params.heritage)])
    if sheet.animal:
        sheet.animal = Animal(name=params.animal or sheet.animal.name, size=params.size)
    character = play.add_character(params.name or _random_name(play.chance), sheet)
    text = play.arrival_of(f"{character.name} the {params.profession}")
    play.say("arrive", text, about=[character], tone="good")


class PaperCharacter(typing_in.Paper):
    profession: ProfessionId = "fighter"
    cards: Text = Field(
        "",
        title="Other cards",
        description="A heritage, items, statuses and gear, with commas between.",
    )
    animal: Line = Field("", max_length=80, description="A trapper's animal.")
    size: Size = Field("middling", title="Its size")


def _other_cards(paper: PaperCharacter) -> list[str]:
    powers = {folded(held.name) for held in Sheet(profession=paper.profession).owned}
    return [name for name in typing_in.listed(paper.cards) if folded(name) not in powers]


def _from_paper(play: Play, paper: PaperCharacter) -> Sheet:
    sheet, names = Sheet(profession=paper.profession), _other_cards(paper)
    if len(names) > MAX_CARDS:
        raise Malformed(f"A hand holds {MAX_CARDS} other cards.", field="cards")
    sheet.cards += filter(None, (fresh_card(play.game.state, name) for name in names))
    if sheet.animal:
        sheet.animal = Animal(name=paper.animal or sheet.animal.name, size=paper.size)
    return sheet


def _write_down_gear(play: Play, character: Character, paper: PaperCharacter) -> list[str]:
    names = [name for name in _other_cards(paper) if fresh_card(play.game.state, name) is None]
    for name in names:
        add_to(character.things, Thing(name=name[:80].strip()))
    return names


type_in = typing_in.typed_in(PaperCharacter, _from_paper, _write_down_gear)
