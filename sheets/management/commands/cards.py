import argparse
import json
from dataclasses import fields
from pathlib import Path
from typing import Any, get_args

from django.core.management.base import BaseCommand, CommandError

from rulesets.engine.cards import Deck
from rulesets.engine.files import read_character
from rulesets.engine.refusals import Refusal
from sheets.decks.formats.catalog import catalog, find_deck, hand_of
from sheets.decks.formats.files import CONTENT_TYPES, name_from, read_deck, write_deck
from sheets.decks.formats.limits import MAX_PICTURED_FILE_BYTES, DeckError
from sheets.decks.formats.selection import only_cards, only_groups
from sheets.decks.printing.booklet import print_booklet
from sheets.decks.printing.calibration import print_calibration
from sheets.decks.printing.emblems import icon_warnings
from sheets.decks.printing.job import print_cards
from sheets.decks.printing.options import SIZES, BackDesign, Backs, Options
from sheets.management.output import write_file
from sheets.pdf.document import PAPERS, PrintError


def millimetres(text: str) -> float:
    return float(text.lower().removesuffix("mm").replace(",", "."))


class Command(BaseCommand):
    help = "Print the standard deck, or a deck file (CSV, TSV, xlsx or JSON)."
    requires_system_checks = []

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        source = parser.add_mutually_exclusive_group().add_argument
        source("file", nargs="?", type=Path, help="a deck file")
        source("--deck", metavar="KEY", help="a ruleset's deck; --list shows them")
        source("--hand", metavar="FILE", type=Path, help="the cards of this character file")
        add = parser.add_argument
        add("-o", "--output", type=Path, help="a .pdf; or .csv, .tsv, .xlsx or .json to convert")
        add("--encoding", help="of a text file, if the guess is wrong")

        instead = parser.add_mutually_exclusive_group().add_argument
        instead("--json", action="store_true", help="list the cards as JSON, and make no PDF")
        instead("--list", action="store_true", help="list the rulesets' decks")
        instead("--booklet", action="store_true", help="print the GM's notes on the cards")
        instead("--calibration", action="store_true", help="print a sheet to find --offset")
        instead("--only-blanks", type=int, metavar="N", help="print N blank cards and no others")

        add = parser.add_argument_group("which cards").add_argument
        add("--group", action="append", default=[], help="only this group (may be repeated)")
        add("--card", action="append", default=[], metavar="TITLE[=N]", help="only these cards")
        add("--blanks", type=int, default=0, metavar="N", help="add N blank cards")

        add = parser.add_argument_group("layout").add_argument
        add("--paper", type=str.lower, choices=PAPERS, default="a4")
        add("--size", default="poker", help=f"{', '.join(SIZES)}, 60x90 (mm) or 3x5in")
        add("--bleed", type=millimetres, default=0, metavar="MM")
        add("--backs", type=str.lower, choices=get_args(Backs), default="none")
        add("--back-design", choices=get_args(BackDesign), default="alike")
        add("--offset", type=millimetres, nargs=2, default=(0, 0), metavar=("RIGHT", "UP"),
            help="move duplex backs by this many mm")  # fmt: skip
        add("--no-cut-marks", dest="cut_marks", action="store_false")
        add("--low-ink", action="store_true", help="outlines on white")
        add("--one-per-page", action="store_true", help="pages of the card's size, for print shops")

    def handle(self, *args: Any, **given: Any) -> None:
        try:
            if given["list"]:
                for key, (_, deck) in catalog().items():
                    self.stdout.write(f"{key:<28}{deck.size:>4} cards  {deck.name}")
            elif given["json"]:
                self._show(self._deck(given))
            elif not given["output"]:
                raise CommandError("Say where the PDF goes with -o OUT.pdf, or use --json.")
            else:
                self._write(Path(given["output"]), given)
        except (DeckError, PrintError, Refusal) as error:
            raise CommandError(str(error)) from None

    def _deck(self, given: dict[str, Any]) -> Deck:
        if path := given["file"] or given["hand"]:
            try:
                with path.open("rb") as file:
                    content = file.read(MAX_PICTURED_FILE_BYTES + 1)
                if given["hand"]:
                    deck = hand_of(read_character(content))
                else:
                    reading = read_deck(content, name_from(path.name), given["encoding"])
                    deck = reading.deck
                    self._warn(reading.notes)
            except OSError as error:
                raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
            except (DeckError, Refusal) as error:
                raise CommandError(f"{path}: {error}") from None
        else:
            deck = find_deck(given["deck"])
        deck = only_groups(deck, given["group"]) if given["group"] else deck
        return only_cards(deck, given["card"]) if given["card"] else deck

    def _show(self, deck: Deck) -> None:
        self._warn(icon_warnings(card.icon for card in deck.cards))
        cards = [card.model_dump(mode="json") for card in deck.cards]
        escape = "utf" not in (self.stdout.encoding or "utf").lower()  # as a Windows pipe needs
        self.stdout.write(json.dumps(cards, indent=2, ensure_ascii=escape))

    def _write(self, output: Path, given: dict[str, Any]) -> None:
        source = given["file"] or given["hand"]
        if source and source.resolve() == output.resolve():
            raise CommandError(f"Writing to {output} would replace the file being read.")
        if (suffix := output.suffix.lower()[1:]) in CONTENT_TYPES:
            if given["booklet"] or given["calibration"] or given["only_blanks"] is not None:
                raise CommandError(f"That can only be written as a PDF, not as {output}.")
            deck = self._deck(given)
            write_file(output, write_deck(deck, suffix))
            if deck.pictures and suffix not in ("json", "zip"):
                self._warn(["A spreadsheet only names pictures. Write .zip or .json to keep them."])
            return
        given["offset_x"], given["offset_y"] = given["offset"]
        if given["calibration"] and given["backs"] == "none":
            given["backs"] = "long-edge"
        if given["only_blanks"] is not None:
            given["blanks"] = given["only_blanks"]
        options = Options(**{field.name: given[field.name] for field in fields(Options)})
        if given["calibration"]:
            printed = print_calibration(options)
        elif given["booklet"]:
            printed = print_booklet(self._deck(given), options)
        elif given["only_blanks"] is not None:
            printed = print_cards(self._deck(given).model_copy(update={"cards": ()}), options)
        else:
            printed = print_cards(self._deck(given), options)
        write_file(output, printed.pdf)
        self._warn(printed.warnings)

    def _warn(self, sentences: list[str]) -> None:
        for sentence in sentences:
            self.stderr.write(f"Warning: {sentence}")
