"""A checked game file, with what follows from it: its sheet, and each character's numbers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from graphlib import TopologicalSorter
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, BeforeValidator, Field, create_model, model_validator

from rulesets.engine.fields import Line, Model, Name, Text
from rulesets.engine.game_files.evaluating import Scope, within, work_out
from rulesets.engine.game_files.formulas import names_in, parse_formula
from rulesets.engine.game_files.schema import (
    MAX_BOXES,
    MAX_LINES,
    MOST,
    GameFile,
    Option,
    SheetField,
    Throw,
)
from rulesets.engine.game_files.stored import Sheet
from rulesets.engine.game_files.wording import in_words
from rulesets.engine.notation import DiceError, parse
from rulesets.engine.play import AnyPlay
from rulesets.engine.rolls import Die
from rulesets.engine.ruleset import Ruleset
from rulesets.engine.thing import Inflicted, Thing, Use
from rulesets.engine.views import AnyView

NUMERIC = ("number", "die", "meter", "track", "formula")
TOPPED = ("meter", "track", "slots")  # each has a second number, NAME_max
SLOTS_TAKEN = {"bulky": 2, "petty": 0}


class Derived(Model):
    numbers: dict[str, int]
    scope: dict[str, int] = Field(exclude=True)  # with the words that formulas can ask for


class Step(NamedTuple):
    """How one number is worked out."""

    name: str
    key: str
    field: SheetField
    formula: str  # where nothing is stored; for a number, its top


def titled(key: str) -> str:
    return key.upper() if key in ("hp", "xp", "ac") else key.replace("_", " ").capitalize()


def needs_of(fields: dict[str, SheetField]) -> dict[str, set[str]]:
    """The numbers that each number is worked out from."""
    needs: dict[str, set[str]] = {}
    for key, field in fields.items():
        if field.type in TOPPED:
            needs[f"{key}_max"] = set(names_in(field.max))
            needs[key] = set() if field.type == "slots" else {f"{key}_max"}
        else:
            needs[key] = set(names_in(field.formula or field.max))
    return needs


class Rulebook:
    def __init__(self, file: GameFile) -> None:
        self.file, self.fields = file, file.sheet
        section = ""
        for key, field in self.fields.items():
            field.label = field.label or titled(key)
            section = field.section = field.section or section
        for named in (file.rolls, file.attacks, file.buttons):
            for key, one in named.items():
                one.label = one.label or titled(key)
        self.takes = file.harm.takes if file.harm else []

    @cached_property
    def steps(self) -> list[Step]:
        steps = []
        for name in TopologicalSorter(needs_of(self.fields)).static_order():
            key = name if name in self.fields else name.removesuffix("_max")
            field = self.fields[key]
            if field.type in (*NUMERIC, "slots"):
                steps.append(Step(name, key, field, field.formula or field.max))
        return steps

    @cached_property
    def labels(self) -> dict[str, str]:
        tops = {f"{k}_max": f"maximum {f.label}" for k, f in self.of_type(*TOPPED).items()}
        return {key: field.label for key, field in self.fields.items()} | tops

    def of_type(self, *types: str) -> dict[str, SheetField]:
        return {key: field for key, field in self.fields.items() if field.type in types}

    @cached_property
    def table_labels(self) -> dict[str, str]:
        return {key: titled(key) for key in self.file.tables}

    @cached_property
    def asked_of_target(self) -> dict[str, list[str]]:
        """For each attack, the target's numbers and words that decide whether it hits."""
        return {
            key: [
                one.removeprefix("target.") for one in _asked_by(way) if one.startswith("target.")
            ]
            for key, way in self.file.attacks.items()
        }

    @cached_property
    def asked_of_roller(self) -> dict[str, list[str]]:
        """For each roll, the numbers and words that its dice and its odds can depend on."""
        return {
            key: ["+rolls", f"+rolls.{key}", *_asked_by(roll)]
            for key, roll in self.file.rolls.items()
        }

    @cached_property
    def die_fields(self) -> list[str]:
        return list(self.of_type("die"))

    @cached_property
    def wordy(self) -> dict[str, SheetField]:
        return self.of_type("choice", "text", "list", "ratings")

    @cached_property
    def foe_fields(self) -> dict[str, SheetField]:
        """If the file marks none, those that its attacks and harm speak of."""
        numeric = self.of_type(*NUMERIC)
        wanted = {key for key, field in numeric.items() if field.for_foes}
        if not wanted:
            ways = [one for one in self.file.attacks.values() if one.by != "heroes"]
            formulas = [
                f for one in ways for f in (one.dice, one.at_least, one.at_most, one.damage)
            ]
            formulas.append(self.file.harm.armor if self.file.harm else "")
            wanted = {name.removeprefix("target.") for one in formulas for name in names_in(one)}
        return {key: one for key, one in numeric.items() if key in wanted or key in self.takes}

    @cached_property
    def bonus_labels(self) -> dict[str, str]:
        """What things and conditions can add to."""
        file = self.file
        own = {key: one.label for key, one in self.of_type("number", "formula").items()}
        tops = {key: label for key, label in self.labels.items() if key not in self.fields}
        return {
            **({"attack": "attack rolls", "damage": "damage"} if file.attacks else {}),
            **own,
            **tops,
            **({"rolls": "all rolls"} if file.rolls else {}),
            **{
                f"rolls.{key}": f"{re.sub('(?i) roll$', '', one.label)} rolls"
                for key, one in file.rolls.items()
            },
            **({"initiative": "initiative", "morale": "morale"} if file.turns else {}),
        }

    @cached_property
    def roll_labels(self) -> dict[str, str]:
        """Each roll that can be asked of anyone, as "save.might"."""
        labels = {}
        for key, roll in self.file.rolls.items():
            stats = [one for one in roll.stats if self.fields[one].type != "ratings"]
            if len(roll.stats) < 2 or len(stats) < len(roll.stats):
                labels[key] = roll.label
            if len(roll.stats) > 1:
                labels |= {f"{key}.{one}": f"{roll.label} ({self.labels[one]})" for one in stats}
        return labels

    def in_words(self, formula: str, **more: str) -> str:
        """With each field's label in place of its name."""
        return in_words(formula, self.labels | more)

    @cached_property
    def _options(self) -> dict[str, dict[str, Option]]:
        """Those that add to something."""
        return {
            key: adding
            for key, field in self.wordy.items()
            if (adding := {one.name: one for one in field.options if one.adds})
        }

    def picked(self, sheet: Any) -> Iterator[Option]:
        for key, field in self.wordy.items():
            value = getattr(sheet, key)
            chosen = set(value) if field.type == "list" else [value]
            yield from (one for one in field.options if one.name in chosen)

    def added(self, sheet: Any, held: Iterable[Thing]) -> dict[str, int]:
        sources = [one.lasting_bonuses for one in held if one.bonuses and one.equipped]
        for key, options in self._options.items():
            value = getattr(sheet, key)
            chosen = [value] if isinstance(value, str) else value
            sources += [one.adds for name, one in options.items() if name in chosen]
        extra: dict[str, int] = {}
        for bonuses in sources:
            for name, amount in bonuses.items():
                extra[name] = extra.get(name, 0) + amount
        return extra

    def scope(self, sheet: Any, held: Sequence[Thing] = ()) -> dict[str, int]:
        held = [*held, *map(self.thing, sheet.kit)] if sheet.kit else held
        extra, stored = self.added(sheet, held), vars(sheet)
        scope = {f"+{name}": amount for name, amount in extra.items() if name not in self.labels}
        for key, field in self.wordy.items():
            value = stored[key]
            words = [value] if isinstance(value, str) else value
            for word in words:
                scope[f"{key}={word.casefold()}"] = value[word] if field.type == "ratings" else 1
            scope[key] = len(words)
        for name, key, field, formula in self.steps:
            value, kind = stored.get(name), field.type
            if name != key or kind == "formula":
                value = (work_out(formula, scope) if value is None else value) + extra.get(name, 0)
                if name != key:
                    value = within(value, 0, MOST if kind == "meter" else MAX_BOXES)
            elif kind == "slots":
                value = sum([SLOTS_TAKEN.get(one.slot, 1) for one in held if one.kind == "item"])
            elif kind in TOPPED:
                top = scope[f"{key}_max"]
                value = top if value is None or value > top else value
            else:
                value = (value or 0) + extra.get(name, 0)
            scope[name] = value if -MOST <= value <= MOST else within(value)
        return scope

    def derive(self, character: Any) -> Derived:
        scope = self.scope(character.data, character.held)
        numbers = {step.name: scope[step.name] for step in self.steps}
        return Derived.model_construct(numbers=numbers, scope=scope)

    def limits(self, name: str, scope: Scope) -> tuple[int, int]:
        """The least and the most that can be stored under a name."""
        field = self.fields.get(name)
        if field is None:
            return 0, MOST if self.fields[name.removesuffix("_max")].type == "meter" else MAX_BOXES
        if field.type in TOPPED:
            return 0, scope[f"{name}_max"]
        least = self.least(name)
        return least, max(least, work_out(field.max, scope)) if field.max else MOST

    def least(self, key: str) -> int:
        least = self.fields[key].min
        return max(least or 0, 0) if key == self.file.money else -MOST if least is None else least

    def fitted(self, name: str, value: int, scope: Scope) -> int:
        field = self.fields.get(name)
        if field and field.type == "die":
            return min(field.sizes, key=lambda size: abs(size - value))
        return within(value, *self.limits(name, scope))

    def stored_name(self, key: str) -> str:
        """Where a foe's number, or a starting one, goes. For a meter or a track that is its top."""
        return f"{key}_max" if self.fields[key].type in TOPPED else key

    @cached_property
    def sheet_model(self) -> type[BaseModel]:
        declared: dict[str, Any] = {}
        for key, field in self.fields.items():
            if field.type in TOPPED:
                most = MOST if field.type == "meter" else MAX_BOXES
                top = None if field.max else within(_usual(field.start), 0, most)
                title = f"Maximum {field.label}"
                declared[f"{key}_max"] = int | None, Field(top, ge=0, le=most, title=title)
            if field.type != "slots":
                kind, default = self._stored_as(key, field)
                declared[key] = Annotated[kind, Field(title=field.label)], default
        meters = list(self.of_type("meter"))

        def fill(sheet: Any) -> Any:
            if empty := [key for key in meters if getattr(sheet, key) is None]:
                scope = self.scope(sheet)
                for key in empty:
                    setattr(sheet, key, scope[key])
            return sheet

        validators: dict[str, Any] = {"_full": model_validator(mode="after")(fill)}
        return create_model("Sheet", __base__=Sheet, __validators__=validators, **declared)

    def _stored_as(self, key: str, field: SheetField) -> tuple[Any, Any]:
        number = Annotated[int, Field(ge=self.least(key), le=MOST)]
        literal: Any = Literal
        match field.type:
            case "number":
                return number, within(_usual(field.start), self.least(key))
            case "die":
                size = self.fitted(key, die_size(field.start), {})
                return Annotated[literal[tuple(field.sizes)], BeforeValidator(_as_sides)], size
            case "meter":
                return Annotated[int, Field(ge=0, le=MOST)] | None, None
            case "track":
                return Annotated[int, Field(ge=0, le=MAX_BOXES)], 0
            case "formula":
                return number | None, None
            case "choice":
                return literal[("", *(one.name for one in field.options))], ""
            case "text":
                return Text if field.long else Line, ""
            case "list":
                return Annotated[list[Line], Field(max_length=MAX_LINES)], []
        return Annotated[dict[Name, number], Field(max_length=20)], {}

    @cached_property
    def _things(self) -> dict[str, str]:
        return {name.casefold(): name for name in self.file.things}

    def thing(self, name: str) -> Thing:
        """One of the file's things, or else plain gear."""
        if (own := self._things.get(name.casefold())) is None:
            return Thing(name=name[:80].strip())
        spec, left = self.file.things[own], None
        if spec.condition:
            does = self.file.conditions.get(spec.condition)
            told = {"description": does.text, "bonuses": does.adds} if does else {}
            left = Inflicted.model_validate({"name": spec.condition, **told})
        ways = self.file.attacks if spec.damage and not spec.save else ()
        use = Use(
            targets="several" if spec.several else "one",
            attack=spec.attack or next(iter(ways), ""),
            save=spec.save,
            damage=spec.damage or "",
            healing=spec.healing or "",
            condition=left,
        )
        return Thing(
            name=own,
            description=spec.text,
            bonuses=spec.adds,
            use=use,
            slot="" if spec.size == "normal" else spec.size,
            **spec.model_dump(include={"kind", "uses", "recharge", "price", "icon"}),
        )


def _asked_by(throw: Throw) -> list[str]:
    tests = (f for one in throw.bands for f in (one.at_least, one.at_most, one.shows))
    formulas = filter(None, (throw.dice, throw.at_least, throw.at_most, *tests))
    nodes = (node for one in formulas for node in parse_formula(one).walk())
    return sorted({node.text for node in nodes if node.kind in ("name", "has")})


def die_size(start: str) -> int:
    """A die that starts at "d8" is a d8; it is not rolled."""
    size = _as_sides(start)
    return size if isinstance(size, int) else 0


def _as_sides(value: Any) -> Any:
    digits = value.lower().removeprefix("d") if isinstance(value, str) else ""
    return int(digits) if digits.isdecimal() and len(digits) < 5 else value


def _usual(start: str) -> int:
    """What a sheet has where nothing is said: each die counts as its middle face."""
    return work_out(start, {}, _middling)


def _middling(dice: str) -> int:
    def middle(handful: Sequence[Any]) -> list[Die]:
        faces = [0 if n == "F" else (n + 1 + at % 2) // 2 for at, n in enumerate(handful)]
        return [Die(sides=n, face=face) for n, face in zip(handful, faces, strict=True)]

    # Without its rerolls and explosions, which a die that never varies would not end.
    plain = re.sub(r"(?:r[ro]?|!+p?|xo?)(?:[<>=]*-?[0-9]+)?", "", dice)
    try:
        return parse(plain).roll(middle).total
    except DiceError:
        return 0


def is_for(throw: Throw, character: Any) -> bool:
    return throw.by == "all" or (throw.by == "foes") == (character.npc and not character.hired)


@dataclass(frozen=True, kw_only=True, eq=False)
class FileRuleset(Ruleset):
    """A ruleset that was compiled from `text`."""

    text: str
    book: Rulebook


def book_in(ruleset: Ruleset) -> Rulebook:
    assert isinstance(ruleset, FileRuleset)
    return ruleset.book


def book_of(at: AnyPlay | AnyView) -> Rulebook:
    return book_in(at.ruleset)
