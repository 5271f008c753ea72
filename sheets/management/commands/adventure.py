import json
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from rulesets.engine import Refusal
from rulesets.engine.conversion import rules_of
from rulesets.engine.refusals import validated
from rulesets.engine.ruleset import Ruleset
from sheets.adventures.as_json import as_json
from sheets.adventures.booklet import print_booklet
from sheets.adventures.booklet.maps import map_pages
from sheets.adventures.files import MAX_FILE_BYTES, Imported, MapFile, read_file, write_zip
from sheets.adventures.reader import Adventure, Known
from sheets.adventures.rendering import read, warnings_of
from sheets.cartography import charts
from sheets.dungeons.generator import (
    DIFFICULTIES,
    MAX_PLACES,
    MIN_PLACES,
    Order,
    generate,
    nobody,
    themes,
)
from sheets.dungeons.services import as_imported
from sheets.management.games import ruleset_from
from sheets.management.output import write_file
from sheets.management.rules_command import RulesCommand
from sheets.pdf.document import PAPERS, PrintError


class Command(RulesCommand):
    help = "Read or generate an adventure, and print it as JSON, as a booklet, or as our own zip."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        kinds = "Markdown, text, a zip, a map or a picture"
        add("file", type=Path, nargs="?", metavar="FILE", help=kinds)
        add("--generate", action="store_true", help="make a dungeon for four new heroes")
        add("--seed", type=int, metavar="N", help="for the same dungeon each time")
        add("--places", type=int, metavar="N", help=f"{MIN_PLACES} to {MAX_PLACES}; 12 if left out")
        add("--theme", type=str.lower, choices=list(themes()))
        add("--difficulty", type=str.lower, choices=list(DIFFICULTIES))
        add("--ruleset", required=True, metavar="ID", help="the game that it is to be played in")
        add("--paper", type=str.lower, choices=PAPERS, default="a4")
        output = parser.add_mutually_exclusive_group(required=True).add_argument
        output("--json", action="store_true", help="print what was found")
        output("-o", "--output", type=Path, help="a .pdf for the booklet, or a .zip")

    def handle(self, **given: Any) -> None:
        ruleset, output = ruleset_from(given["ruleset"]), given["output"]
        if not ruleset.is_rpg:
            raise CommandError(f"{ruleset.name} is not an RPG, so it has no adventures.")
        if output and output.suffix.lower() not in (".pdf", ".zip"):
            raise CommandError(f"{output} must end in .pdf, for a booklet, or in .zip.")
        file, asked = (
            given["file"],
            {k: given[k] for k in Order.model_fields if given[k] is not None},
        )
        if given["generate"] == bool(file):
            raise CommandError("Give either a FILE to read, or --generate.")
        if file and asked:
            raise CommandError(f"--{next(iter(asked))} goes with --generate, and not with a file.")
        if output and file and output.resolve() == file.resolve():
            raise CommandError(f"Writing to {output} would replace the file being read.")
        starters = tuple(foe.name for foe in ruleset.character_rules.foes)
        known = Known(foes=starters, traits=rules_of(ruleset).traits)
        try:
            if file:
                imported = self._imported(file)
            else:
                imported = as_imported(generate(validated(Order, asked), nobody(ruleset)))
            adventure = read(imported.text, known, imported.title)
        except Refusal as refusal:
            raise CommandError(f"{file}: {refusal}" if file else str(refusal)) from None
        if output:
            self._write(output, adventure, imported, ruleset, given["paper"])
        else:
            document = as_json(adventure, imported.warnings)
            self.stdout.write(json.dumps(document, indent=2, ensure_ascii=False))

    def _imported(self, path: Path) -> Imported:
        try:
            with path.open("rb") as file:
                imported = read_file(path.name, file.read(MAX_FILE_BYTES + 1))
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
        checked = charts.packed(charts.unpacked(imported.maps))
        return replace(imported, maps=[MapFile(*one) for one in checked])

    def _write(
        self, output: Path, adventure: Adventure, imported: Imported, ruleset: Ruleset, paper: str
    ) -> None:
        warnings = [*imported.warnings, *warnings_of(adventure)]
        if output.suffix.lower() == ".zip":
            write_file(output, write_zip(replace(imported, text=adventure.titled_text)))
        else:
            try:
                maps = map_pages(charts.unpacked(imported.maps))
                printed = print_booklet(adventure, ruleset, imported.pictures, paper, maps)
            except PrintError as error:
                raise CommandError(str(error)) from None
            write_file(output, printed.pdf)
            warnings += printed.warnings
        for sentence in warnings:
            self.stderr.write(f"Warning: {sentence}")
