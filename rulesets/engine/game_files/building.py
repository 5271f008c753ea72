"""A rulebook as an ordinary `Ruleset`."""

from dataclasses import replace
from functools import partial
from math import atan2, degrees

from rulesets.engine.actions import Action
from rulesets.engine.fields import Nothing
from rulesets.engine.foreign import AdventureRules
from rulesets.engine.game import Request
from rulesets.engine.game_files import (
    attacks,
    changing,
    checks,
    creation,
    foes,
    printing,
    screens,
    strikes,
    turn_order,
    typing_in,
    wounds,
)
from rulesets.engine.game_files.buttons import button_action
from rulesets.engine.game_files.rulebook import FileRuleset, Rulebook
from rulesets.engine.game_files.tactics import tactics_of
from rulesets.engine.house import FightOptions
from rulesets.engine.ruleset import (
    CharacterRules,
    FightRules,
    PartyRules,
    RollCall,
    Screens,
    no_state,
)
from rulesets.engine.sharing import split_action
from rulesets.engine.stash import Purse, StashRules
from rulesets.engine.thing_rules import ThingRules


def hue_of(color: str) -> int:
    """The OKLCH hue of `#rrggbb`."""
    channels = (int(color[at : at + 2], 16) / 255 for at in (1, 3, 5))
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    long = (0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b) ** (1 / 3)
    medium = (0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b) ** (1 / 3)
    short = (0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b) ** (1 / 3)
    red = 1.9779984951 * long - 2.4285922050 * medium + 0.4505937099 * short
    yellow = 0.0259040371 * long + 0.7827717662 * medium - 0.8086757660 * short
    return round(degrees(atan2(yellow, red))) % 360


def _things(book: Rulebook) -> ThingRules:
    file, sizes = book.file, {"bulky": "Bulky (two slots)", "petty": "Petty (no slot)"}
    sized = book.of_type("slots") or any(one.size != "normal" for one in file.things.values())
    rolls = (one for one in file.rolls.values() if one.difficulties)
    return ThingRules(
        numbers=book.bonus_labels,
        attacks={key: one.label for key, one in file.attacks.items()},
        saves=book.roll_labels,
        difficulty=next(map(checks.usual_difficulty, rolls), None),
        damage="dice" if file.harm else None,
        healing="dice" if file.harm else None,
        slots=sizes if sized else {},
        currency=book.labels[file.money].lower() if file.money else "",
        resolve=strikes.resolver(book),
        cannot_use=attacks.cannot_use,
        pay=attacks.pay,
        odds=strikes.odds,
        odds_read=strikes.odds_read,
        button=strikes.button,
        has_edge=lambda options: True,
    )


def _party(book: Rulebook, buttons: list[Action]) -> PartyRules:
    file, purse = book.file, None
    for_each = {"Damage": wounds.damage, "Heal": wounds.heal} if file.harm else {}
    if file.money:
        name = book.labels[file.money].lower()
        purse = Purse(file.money, name, name)
        for_each[f"Split {name}"] = split_action(purse)
    for_each |= {one.label: one for one in buttons if one.params is Nothing}
    if changing.adjustable(book):
        for_each["Change a number"] = changing.adjust
    call = checks.call_check
    if not any(one.difficulties for one in file.rolls.values()):
        call = replace(call, params=checks.PlainCall)
    return PartyRules(
        overview=partial(screens.overview, book),
        for_each={**for_each, "Add a condition": changing.add_condition},
        call=RollCall(action=call, question=checks.called_check) if file.rolls else None,
        stash=StashRules(purse=purse),
    )


def _meter_label(book: Rulebook) -> str:
    first = next((book.fields[key] for key in book.takes), None)
    return "" if first is None else f"{first.label} left" if first.type == "track" else first.label


def own_actions(book: Rulebook) -> list[Action]:
    file = book.file
    wanted = {
        checks.check: file.rolls,
        attacks.attack: file.attacks,
        wounds.damage: file.harm,
        wounds.heal: file.harm,
        changing.adjust: changing.adjustable(book),
        changing.get_thing: file.things,
        changing.roll_table: file.tables,
    }
    always = [creation.create_character, creation.finish_character, changing.write]
    return [*always, changing.add_condition, *(one for one, has in wanted.items() if has)]


def build(book: Rulebook, text: str, ruleset_id: str, with_buttons: bool = True) -> FileRuleset:
    file, things = book.file, _things(book)
    buttons = [button_action(book, key) for key in file.buttons if with_buttons]
    fights = FightRules(initiative=turn_order.initiative, tactics=tactics_of(book))
    first_foe = [
        Request(action="add-foes", params={"name": name}) for name in file.foes if name.isalpha()
    ]
    return FileRuleset(
        text=text,
        book=book,
        id=ruleset_id,
        name=file.name,
        blurb=file.blurb,
        credit=file.credit,
        icon=file.icon or "dices",
        hue=hue_of(file.color),
        view=no_state,
        options=FightOptions if file.turns else Nothing,
        actions=[*own_actions(book), typing_in.type_in(book), *buttons],
        characters=CharacterRules(
            sheet=book.sheet_model,
            derive=book.derive,
            vitals=partial(screens.vitals, book),
            random=partial(creation.random_character, book),
            printed_sheet=partial(printing.printed_sheet, book),
            gm_reference=partial(printing.gm_reference, book),
            meter_label=_meter_label(book),
            harm=[*(key for key in book.takes if book.fields[key].type != "number"), "felled"],
            foes=foes.starters(book),
            quick_foe=(foes.quick_model(book), partial(foes.quick_foe, book)),
            foe_stats=partial(foes.read, book),
            foe_changes=partial(foes.changes, book),
            edited=partial(changing.follow_edit, book),
            on_arrive=creation.unpack,
        ),
        fights=fights if file.turns else None,
        party=_party(book, buttons),
        things=things,
        adventures=AdventureRules(
            rule=foes.rule(book),
            traits=tuple(foes.traits(book)),
            foe=partial(foes.convert, book),
            check=partial(foes.check, book) if file.rolls else None,
            harm=partial(foes.harm, book) if file.harm else None,
            treasure=partial(foes.treasure, book),
        ),
        screens=Screens(
            folder=screens.FOLDER,
            sheet=screens.sheet,
            board=screens.board,
            prompt=screens.prompt,
            reference=partial(screens.reference, book, things),
        ),
        demo=[*[Request(action="random-character")] * 3, *first_foe[:1]],
    )
