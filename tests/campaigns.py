"""Tables that have been played at, with something in every model that a table can hold."""

import io
from functools import cache
from unittest.mock import patch

from django.urls import reverse
from PIL import Image

from gmtools.accounts import invitations
from rulesets.engine import Dice, Refusal, Request
from rulesets.engine.conformance.player import RandomPlayer
from rulesets.engine.documents import load_character
from rulesets.engine.files import CharacterFile, random_character
from rulesets.engine.offers import view_as_data
from rulesets.engine.registry import all_rulesets, get_ruleset
from rulesets.engine.things import Thing
from sheets.adventures.services import library as adventure_library
from sheets.base import uploads
from sheets.characters.services import characters, offers, portraits
from sheets.compendium.models import CompendiumEntry
from sheets.compendium.services import proposals
from sheets.core import actions, log, models, state, tables, undo
from sheets.core.access import Sitting
from sheets.decks.formats.catalog import find_deck
from sheets.decks.services import decks
from sheets.games.services import shelf
from sheets.handouts import services as handouts
from sheets.journal.services import nights
from sheets.play.services import tv, whispers
from sheets.prep.models import Encounter
from sheets.prep.services import encounter_starts, encounters, library, prepared
from sheets.prep.services.foes import Handful
from sheets.random_tables.models import RandomTable
from sheets.seats.services import joining, seats
from tests.cast import Cast

GAMES = [one for one in all_rulesets() if one.id != "tiny-rpg"]
RPGS = [one.id for one in GAMES if one.is_rpg]
AWKWARD = 'Zoë’s "plan" \\ <b>龍</b> 🎲'


@cache
def picture():
    Image.radial_gradient("L").resize((24, 24)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def play_on(table_id, moves, seed=1):
    """Seeded random moves by any seat, through the services. Returns how many were made."""
    dice, made = Dice(seed), 0
    player = RandomPlayer(dice)
    with patch.object(actions, "Dice", lambda: dice):
        for _ in range(moves):
            table = state.load(table_id)
            seat = dice.choice([one.seat for one in table.members.values()])
            view = table.snapshot.view(seat)
            offer = player.choose(view)
            for request in player.requests(view, offer) if offer else []:
                try:
                    actions.act(table_id, seat.id, request)
                except Refusal:
                    continue
                made += 1
                break
    return made


class Campaign(Cast):
    """It ends on the second night, amid a fight if the game has them, waiting for real dice."""

    def __init__(self, ruleset="d20-basic", prefix=""):
        super().__init__(ruleset, prefix)
        self.ruleset, self.dice = get_ruleset(ruleset), Dice(1)
        self.as_gm = self.table, self.gm.seat
        with patch.object(uploads, "picture_from", uploads.re_encoded):  # spares a worker's start
            self._gather()
            self._prepare()
        self._play()

    def _file(self, name, notes="", private_notes=""):
        character = random_character(self.ruleset, self.dice)
        character.name = name
        return CharacterFile(self.ruleset, character, notes, private_notes)

    def _gather(self):
        file = self._file("Brakka", f"Shared\n\n{AWKWARD}", "The player’s secret")
        self.hero = characters.add(self.table, self.player.seat, file)
        self.friend = characters.add(self.table, self.guest.seat, self._file("Pip"))
        self.retired = characters.add(*self.as_gm, self._file("Old Tam", "Retired", "GM’s own"))
        portraits.save(self.table, self.player.seat, self.hero, picture())
        self.gm.do("archive", self.retired)
        home = tables.home_seat(self.player.user.pk, self.ruleset)
        self.at_home = characters.add(home.table_id, home.id, self._file("Understudy"))
        offers.offer(home.table_id, home.id, self.at_home, self.table)
        tv.new_key(*self.as_gm)
        seats.remove(*self.as_gm, joining.join(self.code, "Passer-by")[0].id)

    def _prepare(self):
        foe = self._file("Lurker", "Waits in the well")
        library.save(self.gm.user.pk, foe)
        handfuls = [Handful(foe, 2, False), Handful(self._file("Shade"), 1, True)]
        self.ambush = encounters.save(*self.as_gm, None, "Ambush", "At dusk", None, handfuls).id
        prepared.save_note(*self.as_gm, None, "Plot", AWKWARD)
        with prepared.editing(RandomTable, *self.as_gm, None) as (_, weather):
            prepared.write(weather, "Weather", "Rain\nFog\nSun")
        RandomTable.objects.filter(pk=weather.pk).update(notice="Its odds have changed.")
        chart = handouts.save(*self.as_gm, None, "Map", "X marks it", upload=picture())
        handouts.show(*self.as_gm, chart.id, seats=[self.player.seat])
        poster = handouts.save(*self.as_gm, None, "Poster", "Wanted")
        handouts.show(*self.as_gm, poster.id, to_all=True)
        shelf.publish(shelf.create(self.gm.user.pk, 'name = "Mousers"'))
        deck = find_deck()
        own = decks.create(self.gm.user.pk, deck.model_copy(update={"cards": deck.cards[:2]}))
        decks.set_picture(self.gm.user.pk, own, 0, picture())

    def add_the_rest(self):
        """A compendium, and an adventure with a picture and a map, which take a worker's time."""
        ware = CompendiumEntry(table_id=self.table, on_sale=True)
        ware.hold(Thing(name="Lamp", price=3))
        ware.save()
        proposals.propose(self.table, self.player.seat, Thing(name="Wish"), self.hero)
        adventure = self.gm.call("POST", "adventures", b"# Crypt\n## 1. Hall\nDust.")["id"]
        self.gm.call("POST", f"adventures/{adventure}/places/1/pictures", picture())
        self.gm.call("POST", f"adventures/{adventure}/maps?name=crypt.png", picture())
        table = state.load(self.table)
        adventure_library.keep(Sitting(table, table.seat(self.gm.seat)), adventure)

    def _play(self):
        nights.start(*self.as_gm, "The gate")
        self.guest.do("roll", expression="2d6", secret=True)
        self.player.do("roll", expression="d20", dice=[17])
        self.gm.do("add-condition", self.hero, name="Soaked")
        undo.undo(*self.as_gm)
        for listener, text in ((self.gm, "For the GM"), (self.guest, "Behind the GM’s back")):
            whisper = whispers.Whisper(to=[listener.seat], text=text)
            whispers.send(self.table, self.player.seat, whisper)
        nights.end(*self.as_gm)
        nights.edit(*self.as_gm, 1, written="We *opened* the gate.")
        nights.start(*self.as_gm)
        encounter_starts.start(*self.as_gm, self.ambush)
        seats.update(*self.as_gm, self.guest.seat, seats.SeatChanges(real_dice=True))
        roll = Request(action="roll", actor=self.friend, params={"expression": "3d6"})
        actions.act(self.table, self.guest.seat, roll)


def fill_the_site():
    """A table of every game, and a row in every model. Returns the casts by game."""
    casts = {}
    for game in GAMES:
        if game.is_rpg:
            casts[game.id] = Campaign(game.id, f"{game.id}-")
        else:
            cast = casts[game.id] = Cast(game.id, f"{game.id}-")
            for _ in range(min(game.players[1] - 3, 2) if game.bot else 0):
                seats.add_bot(cast.table, cast.gm.seat)
            play_on(cast.table, 20)
    invitations.new_path(casts["d20-basic"].gm.user)
    return casts


def open_whole(table_id, browser):
    """Read all that a table holds: as each seat, and on the pages of its host's `browser`."""
    table = state.load(table_id)
    for member in table.members.values():
        assert view_as_data(table.snapshot.view(member.seat))
        for entry in log.newest(table_id, member.seat, 10_000):
            assert entry.told()
    for row in models.Character.objects.filter(table=table_id):
        assert load_character(table.ruleset, row.document).name == row.name
    for encounter in Encounter.objects.filter(table=table_id):
        assert all(one.file.ruleset is table.ruleset for one in encounters.foes_of(encounter))
    pages = ["table", "table-export", "journal", "prepare"] if table.ruleset.is_rpg else ["table"]
    for page in pages:
        assert browser.get(reverse(page, args=[table_id])).status_code == 200, page
