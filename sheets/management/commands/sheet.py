from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from rulesets.engine import Refusal
from rulesets.engine.files import MAX_FILE_BYTES, read_character
from sheets.management.games import ruleset_from
from sheets.management.output import write_file
from sheets.paper import sources
from sheets.pdf.document import PAPERS, PrintError
from sheets.pdf.pages import Options, Sheet, print_sheets
from sheets.pdf.pages.job import check_count

SOURCES = ("files", "blank", "random", "reference", "extras")


class Command(BaseCommand):
    help = "Prints character sheets, blank sheets, ready-made characters or a GM's reference."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("files", nargs="*", type=Path, metavar="FILE", help="character files")
        add("-o", "--output", required=True, type=Path, metavar="OUT.pdf")
        add("--blank", metavar="RULESET", help="an empty sheet")
        add("--random", nargs=2, metavar=("N", "RULESET"), help="N ready-made characters")
        add("--seed", type=int, help="with --random: the same seed gives the same characters")
        add("--reference", metavar="RULESET", help="the GM's one-page reference")
        add("--extras", metavar="RULESET", help="the game's other pages, such as a map")
        add("--paper", type=str.lower, choices=list(PAPERS), default="a4")
        add("--fillable", action="store_true", help="make every value a form field")
        add("--pencil", action="store_true", help="leave what changes in play empty")

    def handle(self, *args: Any, **options: Any) -> None:
        if sum(options[source] not in (None, []) for source in SOURCES) != 1:
            raise CommandError(
                "Give character files, or one of --blank, --random, --reference and --extras."
            )
        if options["seed"] is not None and not options["random"]:
            raise CommandError("--seed goes with --random.")
        output = Path(options["output"])
        if any(output.resolve() == file.resolve() for file in options["files"]):
            raise CommandError(f"{output} is one of the character files. Name another output.")
        try:
            how = Options(options["paper"], options["pencil"], options["fillable"])
            printed = print_sheets(_chosen_sheets(options), how)
            write_file(output, printed.pdf)
        except (PrintError, Refusal) as error:
            raise CommandError(error) from None
        for warning in printed.warnings:
            self.stderr.write(f"Warning: {warning}", self.style.WARNING)


def _chosen_sheets(options: dict[str, Any]) -> list[Sheet]:
    if options["files"]:
        check_count(len(options["files"]))
        return [_sheet_of(file) for file in options["files"]]
    if options["random"]:
        count, ruleset = options["random"]
        if not (count.isdecimal() and len(count) < 10):
            raise CommandError("--random takes a number and a ruleset, in that order.")
        return sources.random_sheets(ruleset_from(ruleset), int(count), options["seed"])
    if options["blank"] is not None:
        return sources.blank_sheets(ruleset_from(options["blank"]))
    if options["reference"] is not None:
        return sources.reference_sheets(ruleset_from(options["reference"]))
    return sources.extra_sheets(ruleset_from(options["extras"]))


def _sheet_of(path: Path) -> Sheet:
    try:
        with path.open("rb") as opened:
            file = read_character(opened.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
    except Refusal as refusal:
        raise CommandError(f"{path}: {refusal}") from None
    return sources.character_sheet(file.ruleset, file.character, file.notes)
