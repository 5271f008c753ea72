"""What the live sheet, the GM's board and the rules page show of a file's game."""

from typing import Any

from rulesets.engine.game import AnyCharacter
from rulesets.engine.game_files import attacks, creation, harm, strikes, tiles
from rulesets.engine.game_files.buttons import action_name, is_fighting, why_not_press
from rulesets.engine.game_files.chances import Chances
from rulesets.engine.game_files.checks import stats_of, try_named, usual_difficulty
from rulesets.engine.game_files.evaluating import Scope
from rulesets.engine.game_files.reference import rules_of
from rulesets.engine.game_files.rulebook import (
    NUMERIC,
    SLOTS_TAKEN,
    Derived,
    Rulebook,
    book_of,
    is_for,
)
from rulesets.engine.game_files.schema import SheetField
from rulesets.engine.game_files.tiles import Buttons, Picked, written
from rulesets.engine.looks import looked_number, percent
from rulesets.engine.reuse import per_character
from rulesets.engine.ruleset import Document, Look, Parts, Stat, Vitals
from rulesets.engine.thing_rules import Using
from rulesets.engine.things import describe, looked_edge
from rulesets.engine.things.screen import kept_targets
from rulesets.engine.views import AnyCharacterView, AnyView, PromptView

FOLDER = "game-file"


def is_foe_sheet(character: Any) -> bool:
    return bool(character.npc and not character.hired)


def _stat(book: Rulebook, key: str, scope: Scope, explained: bool = False) -> Stat:
    field = book.fields[key]
    value = written(field, scope[key])
    value += f"/{scope[f'{key}_max']}" if field.type in ("meter", "track", "slots") else ""
    return Stat(field.label, value, book.in_words(field.formula) if explained else "")


def _at_head(book: Rulebook, character: Any) -> list[str]:
    if is_foe_sheet(character):
        return [key for key in book.foe_fields if key not in book.takes[:1]]
    return [key for key, one in book.fields.items() if one.headline and one.type in NUMERIC]


def vitals(book: Rulebook, character: AnyCharacter, derived: Derived) -> Vitals:
    sheet, scope = character.data, derived.scope
    state = harm.state_of(book, character, scope)
    stats = [
        _stat(book, key, scope, getattr(sheet, key) is None)
        for key in ([] if sheet.unfinished else _at_head(book, character))  # they may yet change
    ]
    return Vitals(
        health=harm.word_for(book, character, scope, state),
        down=state != "up",
        defeated=state == "out",
        meter=None if sheet.unfinished else harm.meter_of(book, scope),
        summary=" · ".join(
            filter(None, (getattr(sheet, key) for key, one in book.wordy.items() if one.headline))
        ),
        stats=[*stats, *([Stat("Damage", sheet.own_damage)] if sheet.own_damage else [])],
        unfinished=sheet.unfinished,
    )


def overview(book: Rulebook, character: AnyCharacterView) -> list[Stat]:
    keys = [key for key in book.of_type(*NUMERIC, "slots") if key not in book.takes[:1]]
    return [_stat(book, key, character.numbers()[1].scope) for key in keys[:14]]


def _picked(view: AnyView, look: Look) -> Picked:
    difficulty = looked_number(look, "difficulty", 1001, 1000)
    return Picked(
        looked_number(look, "modifier"),
        looked_edge(view, look),
        None if difficulty == 1001 else difficulty,
        look.get("plus"),
        "secret" in look,
    )


def sheet(view: AnyView, character: AnyCharacterView, look: Look) -> Parts:
    book, mine, picked = book_of(view), view.controls(character), _picked(view, look)
    if character.unfinished and mine:
        return {"finish": _finish(book, character)}
    able = mine and not character.defeated
    parts = dict(_own_parts(character, book, picked if able else Picked(), mine, able))
    if able and (deeds := _attacks(view, character, picked)):
        rest = {name: parts.pop(name) for name in [*parts] if name != "options"}
        parts |= deeds | rest if view.fight else rest | deeds
    if able and (buttons := _buttons(character, book, is_fighting(view, character))):
        parts["buttons"] = {"id": character.id, "buttons": buttons}
    if "gear" in parts:  # the site puts the list of things after it
        parts["gear"] = parts.pop("gear")
    if mine:
        parts["edit"] = _edit(character, book, view.seat.is_gm, look.get("keep-edit"))
    return parts


def _shown(book: Rulebook, character: AnyCharacterView) -> dict[str, SheetField]:
    return book.foe_fields if is_foe_sheet(character) else book.fields


@per_character
def _own_parts(
    character: AnyCharacterView, book: Rulebook, picked: Picked, mine: bool, able: bool
) -> Parts:
    data, derived = character.numbers()
    scope, fields = derived.scope, _shown(book, character)
    rolls = {key: one for key, one in book.file.rolls.items() if is_for(one, character)}
    buttons, at_head = Buttons(book, data, scope, picked), _at_head(book, character)
    # The first roll that is made with several numbers stands on them, and the others get cards.
    on_tile: dict[str, str] = {}
    for key, roll in rolls.items():
        several = len(roll.stats) > 1 or any(one in book.wordy for one in roll.stats)
        plain = all(book.fields[one].type != "track" for one in roll.stats)
        if several and plain and not on_tile.keys() & set(roll.stats):
            on_tile |= dict.fromkeys(roll.stats, key)
    sections: dict[str, Document] = {}
    for key, field in fields.items():
        in_head = (
            key in at_head or field.headline or (key in book.takes[:1] and field.type == "meter")
        )
        told = any(one.text for one in field.options)
        if field.type == "slots" or (
            in_head and not told and not field.counter and key not in on_tile
        ):
            continue
        empty: Document = {"tiles": [], "tracks": [], "words": []}
        section = sections.setdefault(field.section, {"title": field.section, **empty})
        roll_key = on_tile.get(key) if able else None
        if field.type in NUMERIC:
            made = tiles.tile(key, field, scope) | {"roll": roll_key and buttons.of(roll_key, key)}
            section["tracks" if field.type == "track" else "tiles"].append(made)
        elif field.type == "ratings":
            section["tiles"] += [
                {"label": label, "value": written(field, scope[name]), "shape": "box"}
                | {"roll": roll_key and buttons.of(roll_key, name)}
                for name, label in stats_of(book, [key], data).items()
            ]
        else:
            section["words"].append(tiles.words(key, field, data))
    common = {"id": character.id, "mine": mine}
    parts: Parts = (
        {"options": _options(book, data, picked)} if able and (rolls or book.file.attacks) else {}
    )
    cards = [] if not able else [
        {
            "label": roll.label,
            "text": roll.text,
            "buttons": [buttons.of(key, name, label) for name, label in stats.items()]
            if stats else [buttons.of(key, None)],
        }
        for key, roll in rolls.items()
        if key not in on_tile.values()
        for stats in [stats_of(book, [one for one in roll.stats if one in fields], data)]
        if stats or not roll.stats
    ]  # fmt: skip
    rolled_in = [
        at for at, one in enumerate(sections.values()) if any(t["roll"] for t in one["tiles"])
    ]
    for at, section in enumerate(sections.values()):
        first = next((one["roll"] for one in section["tiles"] if one["roll"]), None)
        legend = first and {**first, "bands": _legend(section["tiles"])}
        parts[f"section:{at}"] = {**common, **section, "legend": legend}
        if cards and at == max(rolled_in, default=0):
            parts["moves"] = {**common, "cards": cards}
    if cards and not sections:
        parts["moves"] = {**common, "cards": cards}
    if gear := _gear(book, character, mine):
        parts["gear"] = common | gear
    return parts


def _legend(shown: list[Document]) -> list[Document]:
    rolls = [one["roll"] for one in shown if one["roll"] and one["roll"]["graded"]]
    longest: list[Document] = max((one["bands"] for one in rolls), key=len, default=[])
    return [{"name": one["name"], "outcome": one["outcome"]} for one in longest]


def _options(book: Rulebook, data: Any, picked: Picked) -> Document:
    rolls = book.file.rolls.values()
    named = {n: word for one in rolls for word, n in one.difficulties.items()}
    usual = next((usual_difficulty(one) for one in rolls if one.difficulties), None)
    return {
        **picked._asdict(),
        "difficulty": picked.difficulty if picked.difficulty in named else usual,
        "difficulties": list(named.items()),
        "seconds": list(stats_of(book, [key for one in rolls for key in one.plus], data).items()),
    }


def _gear(book: Rulebook, character: AnyCharacterView, mine: bool) -> Document:
    scope, packs = character.numbers()[1].scope, []
    items = [one for one in character.things if one.kind == "item"]
    for key, field in _shown(book, character).items():
        if field.type == "slots":
            filled = [
                {"name": one.name, "icon": one.symbol, "quantity": one.quantity, "bulky": size > 1}
                for one in items
                if (size := SLOTS_TAKEN.get(one.slot, 1))
            ]
            used, top = scope[key], scope[f"{key}_max"]
            packs.append(
                {"label": field.label, "note": field.note, "used": used, "top": top}
                | {"filled": filled, "free": list(range(used + 1, top + 1))}
            )
    stock = [(name, one.price) for name, one in book.file.things.items()] if mine else []
    sold = book.file.money and any(price for _, price in stock)
    return {"packs": packs, "stock": stock, "sold": bool(sold)} if packs or stock else {}


def _attacks(view: AnyView, character: AnyCharacterView, picked: Picked) -> Parts:
    book, armed = book_of(view), attacks.weapons(character)
    if not (ways := attacks.bare_ways(book, character)):
        return {}
    unarmed = [] if armed and is_foe_sheet(character) else ways
    shown = [
        kept_targets(_bare, view, using, strikes.odds_read(view, using))
        for using in (Using(character, way, picked.modifier, picked.edge) for way in unarmed)
    ]
    chosen = {"modifier": picked.modifier or None, "edge": picked.edge, "solo": view.solo}
    return {
        "attacks": {"why_not": view.why_not("attack", character)},
        "bare": {"id": character.id, "ways": shown, **chosen},
    }


def _bare(view: AnyView, using: Using) -> Document:
    actor, odds = using.actor, strikes.aim(view, using)
    return {
        "key": using.use.attack,
        "label": using.thing.name,
        "unarmed": not actor.npc and strikes.is_by_weapon(book_of(view), using.use.attack),
        "damage": strikes.button(view, using)[0].value,
        "targets": [
            {"id": one.id, "name": one.name, "ally": not one.opposes(actor)}
            | {"chance": percent(hits[0].chance) if (hits := odds(one)) else ""}
            for one in attacks.targets(view, actor)
        ],
    }


@per_character
def _buttons(character: AnyCharacterView, book: Rulebook, fighting: bool) -> list[Document]:
    return [
        {
            "action": action_name(key),
            "label": one.label,
            "text": one.text,
            "icon": {"rest": "tent", "advance": "chevrons-up"}.get(one.kind, "sparkle"),
            "stats": list(stats_of(book, one.stats, character.data).items()),
            "why_not": str(why_not_press(book, one, character, fighting) or ""),
        }
        for key, one in ({} if is_foe_sheet(character) else book.file.buttons).items()
    ]


@per_character
def _edit(character: AnyCharacterView, book: Rulebook, gm: bool, opened: str | None) -> Document:
    """Its fields are sent only while it is open, since most actions change one of them."""
    data, derived = character.numbers()
    names = [
        name
        for key, field in _shown(book, character).items()
        for name in (key, f"{key}_max")
        if name in book.sheet_model.model_fields and name in book.labels
        if gm or not (field.type == "formula" or (name != key and field.max))
    ]
    is_open = opened == character.id
    return {
        "id": character.id,
        "action": "edit" if gm else "write",
        "open": is_open,
        "fields": [tiles.typed(book, name, data, derived.scope) for name in names if is_open],
        "own_damage": data.own_damage if is_open and gm and character.npc else None,
        "felled": is_open and gm and data.felled,
    }


def _finish(book: Rulebook, character: AnyCharacterView) -> Document:
    data, derived = character.numbers()
    inputs = {n: tiles.typed(book, n, data, derived.scope) for n in creation.open_fields(book)}
    shares = []
    for share in book.file.creation.share:
        own = [inputs.pop(creation.shared_name(book, key)) for key in share.among]
        for key, one in zip(share.among, own, strict=True):
            one["label"], one["shown"] = book.labels[key], written(book.fields[key], one["value"])
        values = sorted(((one["value"], one["shown"]) for one in own), reverse=True)
        shares.append(
            {"points": share.points, "most": share.most, "fields": own}
            | {"values": list(dict.fromkeys(values)), "all": [shown for _, shown in values]}
        )
    waiting = {
        *creation.followers(book),
        *inputs,
        *(k for one in book.file.creation.share for k in one.among),
    }
    rolled = [
        key for key, one in book.of_type(*NUMERIC).items() if one.start and key not in waiting
    ]
    return {
        "id": character.id,
        "advice": book.file.creation.text,
        "rolled": [_stat(book, key, derived.scope)._asdict() for key in rolled],
        "shares": shares,
        "fields": list(inputs.values()),
        "kit": data.kit,
    }


def board(view: AnyView, look: Look) -> Parts:
    book = book_of(view)
    if not view.seat.is_gm or view.solo or view.fight or not book.file.tables:
        return {}
    return {"tables": {"tables": list(book.table_labels.items())}}


def prompt(view: AnyView, asked: PromptView, look: Look) -> Document:
    if asked.kind != "check":
        return {}
    book, picked = book_of(view), _picked(view, look)
    data, derived = view.characters[asked.character or ""].numbers()
    tried = try_named(book, asked.data["roll"], difficulty=asked.data["difficulty"])
    spec, chances = book.file.rolls[tried.key], Chances()
    seconds = stats_of(book, spec.plus, data)
    plus = picked.plus if picked.plus in seconds else None
    tried = tried._replace(plus=plus, modifier=picked.modifier, edge=picked.edge)
    stats: dict[Any, str] = {} if tried.stat else stats_of(book, spec.stats, data)
    buttons = []
    for stat, label in (stats or {None: ""}).items():
        made = tried._replace(stat=stat or tried.stat).attempt(book, derived.scope)
        buttons.append({"stat": stat, "label": label, **tiles.odds_of(made, chances)})
    picks = picked._replace(plus=plus)._asdict()
    return {**picks, "seconds": list(seconds.items()), "buttons": buttons}


def reference(book: Rulebook, rules: Any) -> Document:
    things = [book.thing(name) for name in book.file.things]
    return {
        "authors_words": True,
        "game_rules": book.file.rules,
        "game_summary": [(one.term, one.text) for one in rules_of(book)],
        "game_things": [(one.name, f"{describe(rules, one)} {one.description}") for one in things],
        "game_tables": [(book.table_labels[key], one) for key, one in book.file.tables.items()],
        "game_advice": book.file.creation.text,
    }
