"""What many services ask about a seat before they go on."""

from django.utils.translation import gettext as _

from rulesets.engine import Forbidden, Seat, Unknown
from rulesets.engine.views import AnyCharacterView, AnyView


def no_such_table() -> Unknown:
    """The same words for one where the caller has no seat as for one that never was."""
    return Unknown(_("There is no such table."))


def no_such_character() -> Unknown:
    """The same words for one that is hidden as for one that never was."""
    return Unknown(_("There is no such character."))


def not_yours(character: AnyCharacterView) -> Forbidden:
    return Forbidden(_("%(name)s is not your character.") % {"name": character.name})


def seen_character(view: AnyView, character_id: str) -> AnyCharacterView:
    if (character := view.characters.get(character_id)) is None:
        raise no_such_character()
    return character


def require_gm(seat: Seat) -> None:
    if not seat.is_gm:
        raise Forbidden(_("Only the GM can do that."))


def refuse_onlooker(seat: Seat) -> None:
    if seat.role == "onlooker":
        raise Forbidden(_("Onlookers can only watch."))
