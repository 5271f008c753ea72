"""Where an action's faces come from: the app, the request, or a prompt answered earlier.

An action that needs a face which nobody has typed yet stops with `FacesNeeded`. It runs again
from the top once the face is known, replaying what was thrown so far, so rules need no code for it.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from rulesets.engine.dice import Dice
from rulesets.engine.game import Seat, Thrown
from rulesets.engine.refusals import Malformed
from rulesets.engine.rolls import Die, Sides, faces_of


@dataclass(frozen=True)
class Handful:
    label: str
    seat: Seat
    character: str | None
    secret: bool
    positions: list[int]  # in the cup's list of thrown dice


class FacesNeeded(Exception):
    pass


class Replay(Dice):
    """Chance that nobody types, such as a shuffle. It comes out the same when run again."""

    def __init__(self, source: Dice, earlier: Sequence[int] = ()) -> None:
        self._source = source
        self._earlier = deque(earlier)
        self.draws: list[int] = []

    def below(self, limit: int) -> int:
        drawn = self._earlier.popleft() % limit if self._earlier else self._source.below(limit)
        self.draws.append(drawn)
        return drawn


def check_face(face: int, sides: Sides, field: str = "dice") -> int:
    if face not in faces_of(sides):
        raise Malformed(f"A d{sides} cannot show {face}.", field=field)
    return face


class Cup:
    """Throws the dice of one action."""

    def __init__(
        self,
        source: Dice,
        typist: Seat,
        faces: Sequence[int] | None = None,
        earlier: Sequence[Thrown] = (),
        app_rolls: bool = False,
    ) -> None:
        self.app_rolls = app_rolls  # even for those who have real dice
        self._source = source
        self._typist = typist
        self._faces = None if faces is None else deque(faces)
        self._earlier = list(earlier)
        self._gathering = False
        self.thrown: list[Thrown] = []
        self.fresh: list[Handful] = []  # thrown in this run, not replayed
        self.missing: list[Handful] = []

    def throw(
        self,
        handful: Sequence[Sides],
        owner: Seat | None,
        label: str,
        character: str | None = None,
        secret: bool = False,
        newcomer: bool = False,
    ) -> list[Die]:
        """Throw for `owner`. With no owner the app rolls, whatever anyone typed."""
        roller = None if newcomer else character  # a newcomer gets another id in each run
        typing = self._faces is not None and owner is not None and self._may_type_for(owner)
        dice: list[Die] = []
        fresh: list[int] = []
        missing: list[int] = []
        for sides in handful:
            thrown = self._replayed(sides, roller)
            if thrown is None:
                thrown = self._new(sides, typing, owner is not None and owner.real_dice)
                thrown.roller = roller
                (missing if thrown.face is None else fresh).append(len(self.thrown))
            self.thrown.append(thrown)
            # A stand-in lets the other rolls of a `together` block be found; it is never kept.
            face = faces_of(sides)[0] if thrown.face is None else thrown.face
            dice.append(Die(sides=sides, face=face, typed=thrown.typed))
        if owner and fresh:
            self.fresh.append(Handful(label, owner, character, secret, fresh))
        if owner and missing:
            self.missing.append(Handful(label, owner, character, secret, missing))
            if not self._gathering:
                raise FacesNeeded
        return dice

    @contextmanager
    def together(self) -> Iterator[None]:
        self._gathering = True
        try:
            yield
        finally:
            self._gathering = False
        if self.missing:
            raise FacesNeeded

    @property
    def has_more(self) -> bool:
        """Whether faces were given that no roll has used yet."""
        return bool(self._faces or self._earlier)

    def refuse_surplus(self) -> None:
        if self._faces:
            surplus = ", ".join(str(face) for face in list(self._faces)[:10])
            raise Malformed(f"More faces were given than you rolled: {surplus}.", field="dice")

    def _may_type_for(self, owner: Seat) -> bool:
        return self._typist.is_gm or self._typist.id == owner.id

    def _replayed(self, sides: Sides, roller: str | None) -> Thrown | None:
        """Each roller gets their own faces back, whoever has come or gone meanwhile."""
        for at, earlier in enumerate(self._earlier):
            if earlier.roller == roller and earlier.sides == sides:
                return self._earlier.pop(at)
            if earlier.roller == roller:
                break  # the game has changed, and calls for other dice now
        self._earlier = [one for one in self._earlier if one.roller != roller]
        return None

    def _new(self, sides: Sides, typing: bool, real_dice: bool) -> Thrown:
        if typing and self._faces:
            return Thrown(sides=sides, face=check_face(self._faces.popleft(), sides), typed=True)
        if typing or (real_dice and not self.app_rolls):
            return Thrown(sides=sides)
        return Thrown(sides=sides, face=self._source.choice(faces_of(sides)))
