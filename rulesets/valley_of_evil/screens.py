"""What the board shows. Good and Evil get the same panels, so a glance at a phone tells little."""

from rulesets.engine import Document, Look, Parts, PromptView
from rulesets.engine.lobby import lobby_context, names
from rulesets.valley_of_evil.cards import face
from rulesets.valley_of_evil.controls import controls
from rulesets.valley_of_evil.view import Me, SeenPlayer, Truth, View, running


def board(view: View, look: Look) -> Parts:
    seen = view.state
    if not running(view):
        start = {"start": lobby_context(view, seen.tally)}
        if seen.ending is None:
            return start
        return {"ending": _ending(view, seen.ending), **start, "story": _story(seen.ending)}
    parts = {}
    if seen.me and seen.me.alive and not view.prompts:  # a prompt shows the hand itself
        hand = controls(view, look)
        # A part with a new name arrives afresh, which calls its player back from the log.
        parts[f"hand:{seen.turn}-{hand['step']}" if hand["step"] else "hand"] = hand
    parts["circle"] = _circle(view)
    if quest := seen.last_quest:
        cards = [face(card) for card in quest.cards]
        parts["quest"] = {"turn": quest.turn, "cards": cards, "missing": quest.party - len(cards)}
    if seen.me and seen.me.notes.tests:
        parts["notes"] = _notes(view, seen.me)
    parts["truce"] = _truce(view)
    return parts


def prompt(view: View, asked: PromptView, look: Look) -> Document:
    return controls(view, look)


def _circle(view: View) -> Document:
    seen = view.state
    step = next(iter(seen.asked.values()), seen.phase)
    return {
        "turn": seen.turn,
        "deck": seen.deck,
        "discards": seen.discards,
        "step": "strike" if step == "defend" and seen.striking else step,
        "active": seen.player(seen.active).name,
        "my_turn": seen.active == view.seat.id,
        "asked": names(map(seen.player, seen.asked)) if seen.asked else "",
        "suit": seen.offer.suit.title()[:-1] if seen.offer else "",
        "latecomer": seen.me is None and view.seat.role == "player",
        "fallen_as": seen.me.side if seen.me and not seen.me.alive else "",
        "players": [_player(view, one) for one in seen.players],
    }


def _player(view: View, player: SeenPlayer) -> Document:
    seen, seat = view.state, view.seats.get(player.id)
    return {
        "name": player.name,
        "alive": player.alive,
        "me": player.id == view.seat.id,
        "bot": seat is not None and seat.bot,
        "active": player.id == seen.active,
        "asked": player.id in seen.asked,
        "suspect": player.id == seen.suspect,
        "avoided": player.record.avoided,
        "turns": player.record.acted + player.record.avoided,
        "struck": player.record.struck,
        "known": seen.me is not None and player.id in seen.me.notes.evil,
    }


def _notes(view: View, me: Me) -> Document:
    latest_first = sorted(me.notes.tests.items(), key=lambda test: -test[1].turn)
    return {
        "tests": [
            {
                "name": view.state.player(key).name,
                "turn": one.turn,
                "cards": [*map(face, one.cards)],
            }
            for key, one in latest_first
        ]
    }


def _truce(view: View) -> Document:
    agreed = view.state.for_draw
    return {
        "agreed": names(map(view.state.player, agreed)) if agreed else "",
        "votes": not view.why_not("agree-draw"),
        "voted": view.seat.id in agreed,
    }


def _ending(view: View, truth: Truth) -> Document:
    players = [
        {
            **one.model_dump(),
            "hand": [face(card) for card in one.hand],
            "alive": view.state.player(one.id).alive,
            "me": one.id == view.seat.id,
        }
        for one in truth.players
    ]
    return {"winner": truth.winner, "reason": truth.reason, "players": players}


def _story(truth: Truth) -> Document:
    return {"twists": [deed for deed in truth.story if deed.twist], "story": truth.story}
