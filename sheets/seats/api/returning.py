"""Claims on a guest's seat, and the word that unlocks its private text."""

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from rulesets.engine import Model
from sheets.core import state
from sheets.core.access import sitting_at
from sheets.core.api_base import replies, request_key
from sheets.core.api_shapes import Done
from sheets.seats.services import claims, joining, seat_words

router = Router(tags=["seats"])


class ClaimableSeat(BaseModel):
    id: str
    name: str


class Claimed(BaseModel):
    token: str
    table: str
    number: int = Field(description="The GM or host sees the same number.")


class WaitingClaim(BaseModel):
    id: str
    seat: str
    number: int


class ClaimDecision(Model):
    confirm: bool


class SecretWord(Model):
    word: str = Field(max_length=seat_words.MAX_LENGTH)


class KeyChange(BaseModel):
    token: str | None = Field(description="If there is one, it replaces the token that you sent.")


@router.get("join/{slug:code}", auth=None, response=replies(list[ClaimableSeat]))
def claimable_seats(request: HttpRequest, code: str) -> list[ClaimableSeat]:
    """The seats that a returning guest can ask for."""
    table = state.load(joining.table_with_code(code).id)
    return [ClaimableSeat(id=seat.id, name=seat.name) for seat in claims.claimable(table)]


@router.post("join/{slug:code}/claims/{id:seat_id}", auth=None, response=replies(Claimed))
def claim_seat(request: HttpRequest, code: str, seat_id: str) -> Claimed:
    """Ask for a guest's seat. The token starts to work when the GM or host confirms."""
    claim, key = claims.make(code, seat_id, asker=request_key(request))
    return Claimed(token=key, table=claim.seat.table_id, number=claim.number)


@router.get("tables/{id:table_id}/claims", response=replies(list[WaitingClaim]))
def waiting_claims(request: HttpRequest, table_id: str) -> list[WaitingClaim]:
    """The GM or host gets them all, and anyone else those on their own seat."""
    sitting = sitting_at(request, table_id)
    return [
        WaitingClaim(id=claim.id, seat=claim.seat_id, number=claim.number)
        for claim in claims.shown_to(sitting.table, sitting.seat)
    ]


@router.post("tables/{id:table_id}/claims/{id:claim_id}", response=replies(Done))
def decide_claim(request: HttpRequest, table_id: str, claim_id: str, body: ClaimDecision) -> Done:
    claims.decide(table_id, sitting_at(request, table_id).seat.id, claim_id, confirm=body.confirm)
    return Done()


@router.put("tables/{id:table_id}/word", response=replies(KeyChange))
def choose_word(request: HttpRequest, table_id: str, body: SecretWord) -> KeyChange:
    """Choose the word that unlocks a guest's private text after their seat is handed back."""
    seat = sitting_at(request, table_id).seat
    return KeyChange(token=seat_words.choose(table_id, seat.id, body.word))


@router.post("tables/{id:table_id}/unlock", response=replies(KeyChange))
def unlock(request: HttpRequest, table_id: str, body: SecretWord) -> KeyChange:
    """Bring back the private notes and whispers from before the seat was handed back."""
    seat = sitting_at(request, table_id).seat
    return KeyChange(token=seat_words.unlock(table_id, seat.id, body.word))
