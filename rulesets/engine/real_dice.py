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
from rulesets.engine.totals import Tally, described, is_damage


@dataclass(frozen=True)
class Handful:
    label: str
    seat: Seat
    character: str | None
    secret: bool
    positions: list[int]  # in the cup's list of thrown dice
    tally: Tally | None = None  # with one, a total will do for the faces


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
        damage: tuple[str | None, int] | None = None,
    ) -> None:
        self.app_rolls = app_rolls  # even for those who have real dice
        self.damage = damage  # a roller, and the total called out for them ahead of its roll
        self.hitters: set[str | None] = set()  # who came to a roll for damage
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
        tally: Tally | None = None,
        hero: bool = False,
    ) -> list[Die]:
        """Throw for `owner`. With no owner the app rolls, whatever anyone typed."""
        roller = None if newcomer else character  # a newcomer gets another id in each run
        typing = self._faces is not None and owner is not None and self._may_type_for(owner)
        real_dice = owner is not None and (owner.real_dice if hero else owner.types_every_roll)
        if owner and owner.real_dice and not real_dice and not self._faces:
            typing = False
        replaying = any(one.roller == roller for one in self._earlier)
        called = [] if replaying else self.called_damage(roller, label, handful, tally)
        dice: list[Die] = []
        fresh: list[int] = []
        missing: list[int] = []
        for at, sides in enumerate(handful):
            thrown = self._replayed(sides, roller)
            if thrown is None:
                if called:
                    several = len(handful) > 1
                    thrown = Thrown(sides=sides, face=called[at], typed=True, stand_in=several)
                else:
                    thrown = self._new(sides, typing, real_dice)
                thrown.roller = roller
                (missing if thrown.face is None else fresh).append(len(self.thrown))
            self.thrown.append(thrown)
            # A stand-in lets the other rolls of a `together` block be found; it is never kept.
            face = faces_of(sides)[0] if thrown.face is None else thrown.face
            dice.append(Die(sides=sides, face=face, typed=thrown.typed, stand_in=thrown.stand_in))
        if owner and fresh:
            self.fresh.append(Handful(label, owner, character, secret, fresh, tally))
        if owner and missing:
            whole = tally if len(missing) == len(handful) else None
            self.missing.append(Handful(label, owner, character, secret, missing, whole))
            if not self._gathering:
                raise FacesNeeded
        return dice

    def called_damage(
        self, roller: str | None, label: str, handful: Sequence[Sides], tally: Tally | None
    ) -> list[int]:
        """Faces for the damage that was typed with the hit, if this is its roll."""
        if tally is None or not is_damage(label):
            return []
        self.hitters.add(roller)
        if self.damage is None or self.damage[0] != roller or not described(tally, handful):
            return []
        total, self.damage = self.damage[1], None
        return tally.ways(handful, total, "damage")[0]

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
