"""docs/limits.md gives the numbers that the code holds."""

import re

import pytest
from django.conf import settings

from gmtools import handler
from gmtools.accounts import invitations
from gmtools.backups import manifest
from gmtools.management.commands import serve
from gmtools.rate_limits import LIMITS
from rulesets.engine import (
    Malformed,
    bestiary,
    cards,
    clocks,
    files,
    forecast,
    game,
    stash,
    suspending,
    thing,
    totals,
)
from rulesets.engine.documents import parse_json
from rulesets.engine.exploration import MAX_SHOWN
from rulesets.engine.game_files import compiling
from rulesets.engine.notation import limits as dice
from rulesets.engine.rpg import foe_line, foes
from sheets.adventures.booklet import job as booklet_job
from sheets.adventures.files import archive, imported
from sheets.adventures.reader import limits as text_limits
from sheets.adventures.services import foundry, search
from sheets.adventures.services import library as kept_adventures
from sheets.archives import limits as table_file
from sheets.base import body_limits, encoded_pictures, uploads, worker_process, workers
from sheets.cartography import charts, level
from sheets.compendium.services import entries, proposals
from sheets.core import access, file_sections, lending, picture_quota, tokens, writing
from sheets.decks.formats import limits as deck_file
from sheets.decks.printing import options
from sheets.decks.services import decks
from sheets.dungeons import generator
from sheets.forecasts import playing as forecasts
from sheets.games.services import shelf
from sheets.handouts.models import Handout
from sheets.handouts.services import PICTURE_SIDE
from sheets.journal.models import Night
from sheets.maps.services import levels, uncovering
from sheets.pdf.pages import job
from sheets.play.live import socket
from sheets.prep.kinds import KINDS
from sheets.prep.models import Encounter, GmNote
from sheets.prep.services import encounters, library, prepared
from sheets.random_tables.models import RandomTable
from sheets.random_tables.reader import rows
from sheets.seats.services import claims, seat_words, seats
from tests.server import ROOT

MB, TEXT = 1_000_000, {model: kind.max_text for model, kind in KINDS.items()}
IN_CODE = {
    **{limit.what: [limit.count, limit.seconds / 60] for limit in LIMITS},
    "a request's body": [
        body_limits.MAX_BODY_BYTES / MB,
        body_limits.at("/tables/import/").outer / MB,
    ],
    "JSON or form fields in it, files aside": [
        settings.DATA_UPLOAD_MAX_MEMORY_SIZE / MB,
        settings.DATA_UPLOAD_MAX_NUMBER_FIELDS,
    ],
    "wrong passwords for one name from one address": [
        settings.AXES_FAILURE_LIMIT,
        settings.AXES_COOLOFF_TIME.seconds / 60,
    ],
    "requests under way in a process": [handler.MAX_REQUESTS, 503],
    "PDFs, pictures, odds and forecasts running or waiting in a process": [
        workers.MAX_JOBS,
        workers.MAX_JOBS_OF_A_KIND,
        429,
    ],
    "one such job": [workers.MAX_SECONDS, worker_process.MAX_MEMORY_BYTES / 1000 / MB],
    "sockets": [socket.MAX_SOCKETS, socket.MAX_SOCKETS_A_SEAT],
    "a message up a socket": [serve.MAX_SOCKET_MESSAGE],
    "API tokens": [tokens.MAX_TOKENS],
    "unused invitations": [invitations.MAX_OPEN, invitations.LIFETIME.days],
    "guest seats that one browser holds": [access.MAX_GUEST_COOKIES],
    "decks": [decks.MAX_DECKS],
    "games of your own": [shelf.MAX_GAMES, shelf.KEPT_VERSIONS],
    "a line of foes": [foe_line.MAX_LINE],
    "the shared tablet's PIN": [lending.PIN_LENGTH, lending.FREE_TRIES, lending.WAIT_SECONDS],
    "a generated dungeon": [generator.MIN_PLACES, generator.MAX_PLACES],
    "a search of adventures and notes": [search.MAX_WORDS, search.MAX_HITS],
    "real dice whose total can be typed in place of their faces": [
        totals.MOST_DICE,
        totals.MOST_FACES,
    ],
    "a game file": [compiling.MAX_BYTES / 1000],
    "a Foundry RollTable": [foundry.MAX_BYTES / MB],
    "a backup": [manifest.MAX_MANIFEST_BYTES / MB, manifest.MAX_ROW_BYTES / MB],
    "library foes": [library.MAX_FOES],
    "stat blocks read at once": [bestiary.MAX_TEXT_BYTES / MB, bestiary.MAX_BLOCKS],
    "pictures, as kept, in its decks and at all the tables that it runs": [
        picture_quota.MAX_BYTES / MB
    ],
    "seats": [seats.MAX_SEATS],
    "characters in play, foes included": [game.MAX_CHARACTERS],
    "foes added at once": [foes.MAX_HANDFUL],
    "the party's stash": [stash.MAX_STASHED, stash.MAX_MONEY],
    "counters and clocks": [clocks.MAX_CLOCKS, clocks.MAX_COUNT, clocks.MAX_SIZE],
    "the GM's own recap of a night": [Night.LONGEST_RECAP],
    "the compendium": [entries.MAX_ENTRIES, deck_file.MAX_FILE_BYTES / MB, proposals.MAX_WAITING],
    "a character's things": [thing.MAX_THINGS, thing.MAX_USES, thing.MAX_TIMES],
    "actions that the GM can undo": [writing.UNDO_DEPTH],
    "rolls waiting for one seat's real dice": [suspending.MAX_SUSPENDED],
    "a character's notes, shared or private": [files.MAX_NOTES],
    "encounters, random tables, handouts, GM's notes": [prepared.MAX_OF_A_KIND],
    "an encounter": [encounters.MAX_FOES, encounters.MAX_KINDS, TEXT[Encounter]],
    "a random table": [rows.MAX_ROWS, rows.MAX_ROW_LENGTH, TEXT[RandomTable]],
    "a handout's text": [TEXT[Handout]],
    "a GM's note": [TEXT[GmNote]],
    "an adventure": [
        text_limits.MAX_PLACES,
        text_limits.MAX_BYTES / MB,
        imported.MAX_PICTURES,
        booklet_job.MAX_PAGES,
    ],
    "an adventure's file": [
        imported.MAX_JSON_BYTES / MB,
        imported.MAX_FILE_BYTES / MB,
        archive.MAX_ENTRIES,
    ],
    "a table's adventures": [prepared.MAX_OF_A_KIND],
    "a map's file": [charts.MAX_FILE_BYTES / MB, charts.MAX_PIXELS / MB, charts.PICTURE_SIDE],
    "a map": [level.MAX_SQUARES, level.MAX_AREAS, level.MAX_CORNERS, uncovering.MAX_STROKES],
    "an adventure's maps": [
        level.MAX_LEVELS,
        charts.MAX_PICTURE_BYTES / MB,
        levels.MAX_TABLE_BYTES / MB,
    ],
    "a passage shown to the players": [MAX_SHOWN],
    "a GM's library of adventures": [
        kept_adventures.MAX_ADVENTURES,
        kept_adventures.MAX_BYTES / MB,
    ],
    "a forecast": [forecasts.MAX_RUNS, forecast.MAX_ROUNDS],
    "an expression": [dice.MAX_CHARACTERS],
    "brackets": [dice.MAX_DEPTH],
    "dice in a roll": [dice.MAX_DICE, dice.MAX_EXPECTED_EXTRA_DICE],
    "sides of a die": [dice.MAX_SIDES],
    "a total": [dice.MAX_TOTAL],
    "a character file": [files.MAX_FILE_BYTES / MB],
    "a deck file": [deck_file.MAX_FILE_BYTES / MB, deck_file.MAX_UNPACKED_BYTES / MB],
    "a deck file with its pictures": [deck_file.MAX_PICTURED_FILE_BYTES / MB],
    "a deck's pictures, as kept": [
        deck_file.MAX_PICTURES,
        deck_file.PICTURE_SIDE,
        deck_file.MAX_PICTURE_BYTES / MB,
    ],
    "a deck's spreadsheet": [deck_file.MAX_ROWS, deck_file.MAX_COLUMNS],
    "a workbook's cells, values and styles, empty cells included": [
        deck_file.MAX_WORKBOOK_ELEMENTS
    ],
    "stars (for bold and italic) in a deck's spreadsheet": [deck_file.MAX_STARS],
    "a deck": [deck_file.MAX_CARDS],
    "a card": [cards.MAX_COPIES, cards.MAX_TEXT, cards.MAX_STATS],
    "a picture": [uploads.MAX_BYTES / MB, uploads.MAX_PIXELS / MB, uploads.MAX_JPEG_PIXELS / MB],
    "a picture as kept": [uploads.PORTRAIT_SIDE, PICTURE_SIDE],
    "a table file": [table_file.MAX_FILE_BYTES / MB, table_file.MAX_VALUES],
    "a table file's contents": [
        table_file.MAX_ENTRIES,
        table_file.MAX_NIGHTS,
        file_sections.MAX_ALL_SEATS,
        table_file.MAX_ALL_CHARACTERS,
    ],
    "one character or log entry in it": [table_file.MAX_DOCUMENT_BYTES / MB],
    "its pictures": [encoded_pictures.MAX_PICTURE_SECONDS],
    "a PDF of sheets": [job.MAX_SHEETS, job.MAX_PAGES],
    "requests to get one seat back": [claims.MAX_CLAIMS],
    "a guest's secret word": [seat_words.MIN_LENGTH, seat_words.MAX_LENGTH, seat_words.MAX_TRIES],
    "a PDF of cards": [options.MAX_CARDS_PER_JOB],
    "bleed, and the offset of backs": list({options.MAX_BLEED, options.MAX_OFFSET}),
}
TRIED = ["nesting in JSON", "a name", "a whisper", "a page of the log or journal in the API"]


@pytest.fixture(scope="module")
def stated():
    found = re.findall(r"^\| (.+?) \| (.*\d.*)", (ROOT / "docs/limits.md").read_text(), re.M)
    return {what: list(map(int, re.findall(r"\d+", says.replace(",", "")))) for what, says in found}


def test_each_row_has_the_codes_numbers(stated):
    assert {what: numbers for what, numbers in stated.items() if what not in TRIED} == IN_CODE


def test_the_other_rows_are_the_most_that_is_taken(cast, stated):
    (depth,), (name,), (whisper,), (page,) = (stated[what] for what in TRIED)
    assert parse_json("[" * depth + "]" * depth)
    with pytest.raises(Malformed):
        parse_json("[" * (depth + 1) + "]" * (depth + 1))
    for more, status in [(0, 200), (1, 422)]:
        words = {"to": [cast.guest.seat], "text": "x" * (whisper + more)}
        replies = [
            cast.gm.api("PATCH", "", {"name": "x" * (name + more)}),
            cast.gm.api("POST", "whispers", words),
            cast.gm.api("GET", f"log?limit={page + more}"),
            cast.gm.api("GET", f"journal?limit={page + more}"),
        ]
        assert {reply.status_code for reply in replies} == {status}
