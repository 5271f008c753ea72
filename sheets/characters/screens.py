"""Kept characters that wait to join a group, as its GM and their players see them."""

from sheets.characters.state import Offer, applicants_at, offers_at
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment


def offers_of(sitting: Sitting) -> list[Offer]:
    user_id = sitting.table.members[sitting.seat.id].user_id
    return [one for one in offers_at(sitting.table) if one.user_id == user_id]


def offer_fragments(sitting: Sitting, character_id: str | None = None) -> list[Fragment]:
    table, own, fragments = sitting.table, offers_of(sitting), []
    for offer in applicants_at(table) if sitting.seat.is_gm and not table.private else own:
        seat = table.seat_of_user(offer.user_id)
        if seat and character_id in (None, offer.id):
            context = {
                "table": table.id,
                "id": offer.id,
                "name": offer.name,
                "group": offer.group_name,
                "declined": offer.declined,
                "player": seat.name,
                "own": offer in own and (table.private or not seat.is_gm),
            }
            template = "characters/applicant.html"
            fragments.append(Fragment(f"applicant-{offer.id}", template, context, "prompt"))
    return fragments
