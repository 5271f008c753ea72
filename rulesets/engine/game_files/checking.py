"""The mistakes in a game file that has the right form: unknown names, circles and the like."""

import re
from collections.abc import Collection, Mapping
from graphlib import CycleError, TopologicalSorter

from pydantic import BaseModel

from rulesets.engine.game_files import foes
from rulesets.engine.game_files.creation import starting_needs
from rulesets.engine.game_files.formulas import WORDS, FormulaError, Node, names_in, parse_formula
from rulesets.engine.game_files.mistakes import MAX_MISTAKES, Path, unknown
from rulesets.engine.game_files.rulebook import NUMERIC, TOPPED, Rulebook, die_size
from rulesets.engine.game_files.schema import AttackSpec, GameFile, RollSpec, SheetField, Throw
from rulesets.engine.game_files.stored import Sheet
from rulesets.engine.notation import DiceError, parse

MAX_SHEET_STEPS = 1_000
MAX_CHANGES = 30
MAX_STEPS = 12_000
MAX_POOLS = 6
RESERVED = {
    "stat",
    "plus",
    "modifier",
    "advantage",
    "difficulty",
    "total",
    "weapon",
    "target",
    "data",
}
STORED = ("number", "die", "meter", "track")
_ARITHMETIC = ("+", "-", "*", "/", "min", "max")


class TooMany(Exception):
    pass


class Checker:
    def __init__(self, file: GameFile) -> None:
        self.file, self.book = file, Rulebook(file)
        self.faults: list[tuple[Path, str]] = []
        self.names = list(self.book.labels)
        self.steps = 0

    def fault(self, path: Path, text: str) -> None:
        self.faults.append((path, text))
        if len(self.faults) >= MAX_MISTAKES:
            raise TooMany

    def known(self, path: Path, what: str, name: str | None, known: Collection[str]) -> bool:
        if name and name not in known:
            self.fault(path, unknown(what, name, known))
        return name in known

    def fields(self, path: Path, keys: list[str], *types: str) -> list[str]:
        """Those of them that can stand there."""
        good = []
        for at, key in enumerate(keys):
            if not self.known((*path, at), "field", key, self.file.sheet):
                continue
            if (kind := self.file.sheet[key].type) not in types:
                self.fault((*path, at), f"“{key}” is a {kind}. Expected a {' or '.join(types)}.")
            elif key in good:
                self.fault((*path, at), f"“{key}” is here twice. Expected it once.")
            else:
                good.append(key)
        return good

    def formula(
        self,
        path: Path,
        text: str,
        *more: str,
        dice: str = "none",  # or "thrown" together as one roll, or "any"
        names: Collection[str] | None = None,
        times: int = 1,
    ) -> bool:
        if not text:
            return True
        before, known = len(self.faults), [*(self.names if names is None else names), *more]
        try:
            root = parse_formula(text)
        except FormulaError as error:
            self.fault(path, self._by_its_label(text) or str(error))
            return False
        nodes = list(root.walk())
        if self.steps <= MAX_STEPS < self.steps + times * len(nodes):
            self.fault(path, f"By here the formulas pass {MAX_STEPS:,} steps. Expected fewer.")
            raise TooMany
        self.steps += times * len(nodes)
        for node in dict.fromkeys(one for one in nodes if one.kind in ("name", "has")):
            self._name(path, node, known)
        thrown = [one for one in nodes if one.kind == "dice"]
        if thrown and dice == "none":
            self.fault(path, "Expected a formula with no dice, since nothing is rolled here.")
        elif len(thrown) > MAX_POOLS:
            self.fault(path, f"Expected at most {MAX_POOLS} kinds of dice in a formula.")
        elif dice == "thrown" and _misplaced(root, True):
            self.fault(path, "Expected dice only in sums, min, max, or what if and pick give.")
        elif len(self.faults) == before:
            for node in thrown:
                self._dice(path, node)
        return len(self.faults) == before

    def _by_its_label(self, text: str) -> str:
        """People write what they see on the sheet."""
        for key, label in sorted(self.book.labels.items(), key=lambda one: -len(one[1])):
            if label.lower() != key and re.search(rf"\b{re.escape(label)}\b", text, re.I):
                return f"Expected {key}, which is what formulas call {label}."
        return ""

    def _name(self, path: Path, node: Node, known: Collection[str]) -> None:
        name, _, word = node.text.partition("=")
        if name not in known:
            plain = name.removeprefix("target.")
            if self.names and (hint := self._by_its_label(plain)):
                return self.fault(path, hint)
            if plain != name and plain not in self.names:  # or "target." alone would seem alike
                return self.fault(path, unknown("name", plain, self.names))
        if not self.known(path, "name", name, known):
            return
        field = (
            self.file.sheet.get(name.removeprefix("target."))
            if name in self.names or "." in name
            else None
        )
        if node.kind == "name":
            if field and field.type in ("choice", "text"):
                self.fault(path, f"“{name}” holds words. Expected something like {name} == 'Word'.")
        elif field is None or field.type not in ("choice", "text", "list", "ratings"):
            self.fault(path, f"“{name}” is a number. Expected a number to compare it with.")
        elif field.options:
            self.known(path, "option", word, [one.name.casefold() for one in field.options])

    def _dice(self, path: Path, node: Node) -> None:
        count, sides, *rules = node.parts
        if count.kind == "number" and count.number > 30:
            self.fault(path, "Expected at most 30 dice of a kind.")
        elif sides.kind == "number" and not 1 <= sides.number <= 1000:
            self.fault(path, "Expected a die of 1 to 1,000 sides.")
        elif rules:
            size = sides.number or 100
            self.notation(
                path,
                f"30d{size}{''.join(one.text if one.kind == 'text' else '2' for one in rules)}",
            )

    def notation(self, path: Path, dice: str | None) -> None:
        try:
            parse(dice or "0")
        except DiceError as error:
            self.fault(path, f"Expected a whole number, or dice such as 2d6. {error}")

    def changes(self, path: Path, changes: Mapping[str, str], *more: str) -> None:
        stored = [*self.book.of_type(*STORED), *(f"{k}_max" for k in self.book.of_type(*TOPPED))]
        for name, formula in changes.items():
            picks = [one for one in more if one in ("stat", "plus")]
            self.known((*path, name), "number to change", name, [*stored, *picks])
            self.formula((*path, name), formula or "?", *more, dice="any")

    def bonuses(self, path: Path, adds: Mapping[str, int]) -> None:
        for name in adds:
            self.known((*path, name), "number to add to", name, self.book.bonus_labels)

    def sheet(self) -> None:
        sound = {}
        for key, field in self.file.sheet.items():
            sound[key] = (
                field if self._field(("sheet", key), key, field) else SheetField(type="text")
            )
        if self.steps > MAX_SHEET_STEPS:
            self.fault(
                ("sheet",), f"Expected its formulas to have {MAX_SHEET_STEPS:,} steps at most."
            )
        needs = starting_needs(sound)
        while True:
            try:
                TopologicalSorter(needs).prepare()
                break
            except CycleError as error:
                circle = error.args[1][::-1]
            key = circle[0] if circle[0] in sound else circle[0].removesuffix("_max")
            said = " needs ".join(circle)
            self.fault(("sheet", key), f"Expected no formula to go round in a circle: {said}.")
            needs[circle[0]] = set()

    def _field(self, path: Path, key: str, field: SheetField) -> bool:
        taken = key in RESERVED | WORDS or key in Sheet.model_fields or hasattr(BaseModel, key)
        if taken or key.startswith("model_"):
            self.fault(path, f"The name “{key}” is taken. Expected another, such as my_{key}.")
        elif _reads_as_dice(key):
            self.fault(path, f"“{key}” reads as dice. Expected another name, such as my_{key}.")
        elif key.endswith("_max") and key[:-4] in self.book.of_type(*TOPPED):
            self.fault(path, f"“{key}” is the top of {key[:-4]} already. Expected another name.")
        for name in sorted(field.model_fields_set):
            extra = SheetField.model_fields[name].json_schema_extra
            types = extra.get("x-for") if isinstance(extra, dict) else None
            usual = getattr(field, name) == SheetField.model_fields[name].default
            if isinstance(types, list) and field.type not in types and not usual:
                listed = " or ".join(map(str, types))
                self.fault(
                    (*path, name), f"A {field.type} has no “{name}”. Expected type {listed}."
                )
        wanted = {"formula": ["formula"], "choice": ["options"], "meter": ["start", "max"]}
        either = wanted.get(field.type, ["max"] if field.type in TOPPED else [])
        if either and not any(getattr(field, name) for name in either):
            self.fault(path, f"Expected a {field.type} to have “{'” or “'.join(either)}”.")
        self.known((*path, "table"), "table", field.table, self.file.tables)
        if len({one.name.casefold() for one in field.options}) < len(field.options):
            self.fault((*path, "options"), "Expected each option to have a name of its own.")
        for at, option in enumerate(field.options):
            self.bonuses((*path, "options", at, "adds"), option.adds)
        if field.min is not None and field.max.isdecimal() and field.min > int(field.max):
            self.fault((*path, "min"), "Expected the lowest to be no more than the highest.")
        start = "" if field.type == "die" and die_size(field.start) else field.start
        return all(
            [
                self.formula((*path, "start"), start, dice="any"),
                self.formula((*path, "max"), field.max),
                self.formula((*path, "formula"), field.formula),
            ]
        )

    def throw(self, path: Path, throw: Throw, more: list[str], times: int) -> None:
        more = [*more, "modifier", "advantage"]
        thrown = [*more, "weapon"] if isinstance(throw, AttackSpec) else more
        self.formula((*path, "dice"), throw.dice, *thrown, dice="thrown", times=times)
        for name in ("at_least", "at_most"):
            self.formula((*path, name), getattr(throw, name), *more, times=times)
        if throw.read == "count" and bool(throw.at_least) == bool(throw.at_most):
            self.fault(
                (*path, "read"), "Expected “at_least” or “at_most”, to say which dice count."
            )
        results = [len(one.set) for one in throw.bands if not one.also]
        if max(results, default=0) + sum(len(b.set) for b in throw.bands if b.also) > MAX_CHANGES:
            self.fault(
                (*path, "bands"), f"Expected one roll to make {MAX_CHANGES} changes at most."
            )
        for at, band in enumerate(throw.bands):
            self.steps += times
            for name in ("at_least", "at_most", "shows"):
                self.formula((*path, "bands", at, name), getattr(band, name), *more, times=times)
            self.changes((*path, "bands", at, "set"), band.set, *more, "total")

    def _buttons_for(self, keys: list[str]) -> int:
        return max(1, sum(20 if self.file.sheet[key].type == "ratings" else 1 for key in keys))

    def rolls(self) -> None:
        for key, roll in self.file.rolls.items():
            path: Path = ("rolls", key)
            more = [n for n, has in (("stat", roll.stats), ("plus", roll.plus)) if has]
            roll.stats = self.fields((*path, "stats"), roll.stats, *NUMERIC, "ratings")
            roll.plus = self.fields((*path, "plus"), roll.plus, *NUMERIC, "ratings")
            times = self._buttons_for(roll.stats)
            if not roll.dice:
                self.fault(path, 'Expected “dice”, such as dice = "2d6".')
            self.formula((*path, "needs"), roll.needs, *more[:1], times=times)
            more += ["difficulty"] if roll.difficulties else []
            self.throw(path, roll, more, times)
            self.changes((*path, "set"), roll.set, *more, "total")
            # A choice that changes nothing would mislead. Only sound formulas have names.
            if not self.faults and not _mentions_difficulty(roll):
                roll.difficulties, roll.usual = {}, None
        for key, button in self.file.buttons.items():
            path, more = ("buttons", key), ["stat"] if button.stats else []
            button.stats = self.fields((*path, "stats"), button.stats, *STORED, "ratings")
            self.formula(
                (*path, "needs"), button.needs, *more, times=self._buttons_for(button.stats)
            )
            self.changes((*path, "set"), button.set, *more)
        for key, roll in self.file.rolls.items():
            sets = [roll.set, *(band.set for band in roll.bands)]
            for word, keys in (("stat", roll.stats), ("plus", roll.plus)):
                if any(word in one for one in sets):
                    self.fields(("rolls", key, "stats"), keys, *STORED, "ratings")

    def fights(self) -> None:
        file, theirs = self.file, [f"target.{name}" for name in self.names]
        for key, way in file.attacks.items():
            path: Path = ("attacks", key)
            self.throw(path, way, theirs, 10)
            more = (*theirs, "weapon", "total", "modifier", "advantage")
            self.formula((*path, "damage"), way.damage, *more, dice="thrown")
            self.formula((*path, "unarmed"), way.unarmed, dice="thrown")
            if not way.dice and (way.at_least or way.at_most or way.bands):
                self.fault(path, "Expected “dice”, since it has a target or results.")
            if file.harm is None:
                self.fault(path, "Expected a [harm] section, to say what its damage does.")
        if harm := file.harm:
            self.fields(("harm", "takes"), harm.takes, "meter", "track", "number")
            for name in ("armor", "down", "out"):
                self.formula(("harm", name), getattr(harm, name))
            self.known(("harm", "save"), "roll", harm.save, self.book.roll_labels)
        if file.turns:
            self.formula(("turns", "initiative"), file.turns.initiative, dice="thrown")
            self.formula(("turns", "attacks"), file.turns.attacks)

    def creation(self) -> None:
        creation, shared = self.file.creation, set[str]()
        for name in ("names", "gear_tables"):
            for at, key in enumerate(getattr(creation, name)):
                self.known(("creation", name, at), "table", key, self.file.tables)
        for at, share in enumerate(creation.share):
            path: Path = ("creation", "share", at)
            types = ("number", "meter") if share.points else ("number", "meter", "die")
            for key in self.fields((*path, "among"), share.among, *types):
                field = self.file.sheet[key]
                if key in shared or (field.type == "meter" and field.max):
                    self.fault(
                        path, f"Expected “{key}” in one share, and with no formula as its top."
                    )
                shared.add(key)
            if share.values and (share.points or len(share.values) != len(share.among)):
                self.fault((*path, "values"), f"Expected {len(share.among)} values, and no points.")
        if self.file.money:
            self.fields(("money",), [self.file.money], "number")

    def things(self) -> None:
        file, book = self.file, self.book
        for name, condition in file.conditions.items():
            self.bonuses(("conditions", name, "adds"), condition.adds)
        for name, thing in file.things.items():
            path: Path = ("things", name)
            self.bonuses((*path, "adds"), thing.adds)
            self.known((*path, "attack"), "attack", thing.attack, file.attacks)
            self.known((*path, "save"), "roll", thing.save, book.roll_labels)
            self.known((*path, "condition"), "condition", thing.condition, file.conditions)
            for setting in ("damage", "healing"):
                self.notation((*path, setting), getattr(thing, setting))
                if getattr(thing, setting) and file.harm is None:
                    self.fault((*path, setting), "Expected a [harm] section, to say what it does.")
            if thing.recharge != "never" and thing.uses is None:
                self.fault((*path, "recharge"), "Expected “uses”, to say how many come back.")
        for name, foe in file.foes.items():
            self.notation(("foes", name, "damage"), foe.damage)
            for key in foe.numbers:
                self.known(("foes", name, "numbers", key), "number", key, book.of_type(*NUMERIC))

    def adventures(self) -> None:
        given, path = self.file.adventures, ("adventures",)
        self.names = []  # a monster's numbers are not the sheet's
        for key, formula in given.foe.items():
            self.known((*path, "foe", key), "number", key, self.book.of_type(*NUMERIC))
            self.formula((*path, "foe", key), formula, *foes.MONSTER)
        self.formula((*path, "damage"), given.damage, "damage")
        self.formula((*path, "difficulty"), given.difficulty, "dc")
        for score, name in given.checks.items():
            self.known((*path, "checks", score), "roll", name, self.book.roll_labels)


def _reads_as_dice(key: str) -> bool:
    return key == "df" or (key[0] == "d" and key[1:2].isdecimal())


def _misplaced(node: Node, allowed: bool) -> bool:
    """Whether dice stand where their total would be needed before they are thrown."""
    if node.kind == "dice" or (node.kind == "name" and node.text == "weapon"):
        return not allowed or any(_misplaced(part, False) for part in node.parts)
    last = len(node.parts) - 1

    def may(at: int) -> bool:
        if node.kind == "if":
            return at % 2 == 1 or at == last
        return (
            at > 0
            if node.kind == "pick"
            else node.kind in _ARITHMETIC and (node.kind, at) != ("/", 1)
        )

    return any(_misplaced(part, allowed and may(at)) for at, part in enumerate(node.parts))


def _mentions_difficulty(roll: RollSpec) -> bool:
    formulas = [roll.dice, roll.at_least, roll.at_most, *roll.set.values()]
    for band in roll.bands:
        formulas += [band.at_least, band.at_most, band.shows, *band.set.values()]
    return any("difficulty" in names_in(one) for one in formulas)


def faults_in(file: GameFile) -> list[tuple[Path, str]]:
    checker = Checker(file)
    try:
        checker.rolls()  # first, since the others name its rolls
        checker.steps, of_rolls = 0, checker.steps
        checker.sheet()
        checker.steps += of_rolls
        checker.fights()
        checker.creation()
        checker.things()
        checker.adventures()
    except TooMany:
        pass
    return checker.faults
