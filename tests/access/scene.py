"""One table in the middle of a game night, with one of everything that has an address."""

import io
import json
from contextlib import contextmanager
from copy import deepcopy
from string import Template

from django.contrib.auth.tokens import default_token_generator
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.utils.http import urlsafe_base64_encode
from PIL import Image

from gmtools.accounts import invitations
from rulesets.engine.cards import Card, Deck
from rulesets.engine.files import character_from_document
from rulesets.engine.registry import get_ruleset
from sheets.archives.export import table_as_file
from sheets.characters.services import characters, notes, offers, portraits
from sheets.core import state, tables, tokens
from sheets.core.access import GUEST_COOKIE
from sheets.decks.formats import pictures as deck_pictures
from sheets.decks.services import deck_cards, decks
from sheets.handouts import services as handouts
from sheets.journal.services import nights
from sheets.play.services import tv, whispers
from sheets.prep.services import encounters, library, prepared
from sheets.prep.services.foes import Handful
from sheets.random_tables import services as random_tables
from sheets.seats.services import seats
from tests.cast import BRAKKA, Cast, Member, character_file, new_client
from tests.server import PASSWORD

# `player` has an account and owns the hero. `guest` is another player, with no account.
SEATED = ("gm", "player", "guest", "onlooker", "tv")
# `removed` had a seat and has an account; `removed_guest` still holds the key to a lost seat.
STRANGERS = ("removed", "removed_guest", "outsider", "anonymous")
ROLES = SEATED + STRANGERS

# Who may know each secret, after "Secrets" in docs/architecture.md.
SECRETS = {
    "Lurkerling": {"gm"},  # a hidden foe
    "$hidden": {"gm"},
    "7391739": {"gm"},  # among a foe's numbers
    "Foenotes": {"gm"},
    "Secretroll": {"gm"},
    "Playersroll": {"gm", "player"},
    "Privatenotes": {"player"},
    "Whispered": {"player", "guest"},
    "Gmnotes": {"gm"},
    "Unrolledrow": {"gm"},
    "Tokenlabel": {"gm"},
    "Ambushplan": {"gm"},
    "Unshownhandout": {"gm"},
    "Handoutforone": {"gm", "player"},
    "Libraryfoe": {"gm"},
    "Owndeck": {"gm"},
    "Homebody": {"player"},  # kept at the player's private table
    "Latecomer": {"gm", "player"},
    "$code": {"gm", "tv"},
    "Sunken Keep": set(SEATED),
    "Brakka": set(SEATED),
}


def picture():
    Image.new("RGB", (8, 8), "teal").save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def _foe(name):
    return character_from_document(character_file(name, npc=True))


class Scene(Cast):
    """A route names things as `$hero`, and `names` holds their ids."""

    def __init__(self, furnishers, secrets):
        super().__init__()
        self.secrets = secrets
        self.names = {"table": self.table, "code": self.code, "password": PASSWORD}
        self._seat_people()
        self._make_links()
        self._add_characters()
        self._prepare()
        self._play()
        self.files = {
            "character": json.dumps(character_file("Newcomer", BRAKKA)).encode(),
            "deck": b"title,text\nFireball,It burns.\n",
            "picture": picture(),
            "table": table_as_file(self.names["outsiders_table"], self.outsider.seat),
        }
        for furnish in furnishers:
            furnish(self)
        self.player.do("damage", self.names["hero"], amount=1)  # last, so the player can undo
        self._state = state.load(self.table)

    def _seat_people(self):
        self.tv = Member("TV", self.table, account=False)
        self.tv.token = tv.new_key(self.table, self.gm.seat)
        self.tv.browser.cookies[GUEST_COOKIE + self.table] = self.tv.token
        self.removed = Member("Removed").join(self.code)
        self.removed_guest = Member("Gone", account=False).join(self.code)
        for member in (self.removed, self.removed_guest):
            seats.remove(self.table, self.gm.seat, member.seat)
        for member in (self.gm, self.player, self.removed, self.outsider):
            member.user.set_password(PASSWORD)
            member.user.save()
            member.browser.force_login(member.user, "django.contrib.auth.backends.ModelBackend")
        elsewhere = tables.create(self.outsider.user.pk, get_ruleset("d20-basic"), "Elsewhere")
        self.outsider.seat = elsewhere.id
        self.names |= {
            "outsiders_table": elsewhere.table_id,
            "player_seat": self.player.seat,
            "guest_seat": self.guest.seat,
            "gm_seat": self.gm.seat,
            "guest_key": self.guest.token,
            "tv_key": self.tv.token,
        }

    def _make_links(self):
        user = self.gm.user
        tokens.issue_for_user(user.pk, "Tokenlabel")
        self.names |= {
            "token": str(user.tokens.get(label="Tokenlabel").pk),
            "invitation": invitations.new_path(user).split("/")[-2],
            "user": urlsafe_base64_encode(str(user.pk).encode()),
            "reset": default_token_generator.make_token(user),
        }

    def _add_characters(self):
        gm, player = self.gm, self.player
        for name in ("Homebody", "Latecomer"):
            file = character_from_document(character_file(name))
            self.names["home"], self.names[name.lower()] = characters.keep(player.user.pk, file)
        home_seat = tables.home_seat(player.user.pk, file.ruleset).id
        offers.offer(self.names["home"], home_seat, self.names["latecomer"], self.table)
        hero = player.add("Brakka", BRAKKA)
        self.names |= {
            "hero": hero,
            "sidekick": self.guest.add("Pip"),
            "retired": player.add("Old Tom"),
            "foe": gm.add("Goblin", {"sp": 7391739}, npc=True, notes="Foenotes"),
            "hidden": gm.add("Lurkerling", hidden=True),
        }
        player.do("archive", self.names["retired"])
        notes.save(self.table, player.seat, hero, "private", "Privatenotes", 0)
        for name in ("hero", "foe", "hidden"):
            portraits.save(self.table, gm.seat, self.names[name], picture())

    def _prepare(self):
        at, user_id = (self.table, self.gm.seat), self.gm.user.pk
        ambush = [Handful(_foe("Wolf"), 1, False)]
        drawn = deck_pictures.named(picture())
        card = Card(title="Fireball", gm_note="Owndeck", picture=drawn.name)
        self.names |= {
            "encounter": encounters.save(*at, None, "Ambushplan", "", handfuls=ambush).id,
            "note": prepared.save_note(*at, None, "Plot", "Gmnotes").id,
            "random_table": random_tables.save(*at, None, "Weather", "Unrolledrow\nUnrolledrow").id,
            "unshown": handouts.save(*at, None, "Unshownhandout", "", upload=picture()).id,
            "handout": handouts.save(*at, None, "Handoutforone", "", upload=picture()).id,
            "library_foe": library.set_portrait(
                user_id, library.save(user_id, _foe("Libraryfoe")).id, picture()
            ).id,
            "deck": decks.create(user_id, Deck(name="Owndeck", cards=(card,), pictures=(drawn,))),
            "card": deck_cards.fingerprint(card),
        }
        handouts.show(*at, self.names["handout"], seats=[self.player.seat])

    def _play(self):
        nights.start(self.table, self.gm.seat)
        self.gm.do("start-fight", dice=[20, 10, 5, 15])
        self.gm.do("call-check", ability="wis")
        whisper = whispers.Whisper(to=[self.guest.seat], text="Whispered")
        whispers.send(self.table, self.player.seat, whisper)
        self.player.do("roll", expression="d6 # Playersroll", secret=True)
        self.gm.do("roll", expression="d6 # Secretroll", secret=True)

    def filled(self, value, **other_names):
        text = Template(json.dumps(value)).safe_substitute(self.names | other_names)
        return json.loads(text)

    def secrets_in(self, text):
        text = text.lower()
        return {one for one in self.secrets if Template(one).substitute(self.names).lower() in text}

    def request(self, route, **other_names):
        """What a client would send: the arguments of `send`."""
        parts = {"path": route.path, "query": route.query, "form": route.form, "body": route.json}
        request = {"method": route.method, **self.filled(parts, **other_names)}
        request["body"] = "" if route.json is None else json.dumps(request["body"])
        if route.file and route.is_api:
            request["body"] = self.files[route.file]
        elif route.file:
            request["form"]["file"] = SimpleUploadedFile("upload", self.files[route.file])
        return request

    def browser(self, role, **options):
        """A copy, so that a visit's cookies do not reach the next."""
        client = new_client(raise_request_exception=False, **options)
        client.cookies = deepcopy(getattr(self, role).browser.cookies)
        return client

    def send(self, role, method, path, query, form, body, headers=None, client=None):
        """A browser has its cookies on the API too, where they must count for nothing."""
        client, headers = client or self.browser(role), dict(headers or {})
        if path.startswith("/api/") and (token := getattr(self, role).token):
            headers.setdefault("Authorization", f"Bearer {token}")
        how = {"headers": headers, "query_params": query}
        if method == "POST" and not body and not path.startswith("/api/"):
            return client.post(path, form, **how)
        return client.generic(method, path, body, "application/json", **how)

    @contextmanager
    def trying(self, route=None):
        """Whatever is done within is taken back."""
        state.remember(self._state)  # saves reading it again after a write that was taken back
        with transaction.atomic():
            if route and route.given:
                route.given(self)
            yield
            transaction.set_rollback(True)

    def visit(self, role, route, **other_names):
        with self.trying(route):
            return self.send(role, **self.request(route, **other_names))
