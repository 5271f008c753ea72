"""Who is for the party, and who is against it."""

from typing import TYPE_CHECKING, Literal, TypeAlias

Side: TypeAlias = Literal["foe", "neutral", "ally"]


class Sided:
    """What a character and its view both answer. Only an NPC's `side` counts."""

    if TYPE_CHECKING:

        @property
        def npc(self) -> bool: ...
        @property
        def side(self) -> Side: ...
        @property
        def hired(self) -> bool: ...

    @property
    def unhired_npc(self) -> bool:
        """For rules that give NPCs less to do, and must not do that to a player's hireling."""
        return self.npc and not self.hired

    @property
    def is_foe(self) -> bool:
        return self.npc and self.side == "foe"

    @property
    def is_neutral(self) -> bool:
        return self.npc and self.side == "neutral"

    @property
    def with_party(self) -> bool:
        """A player character, or an NPC who is their ally."""
        return not self.npc or self.side == "ally"

    def opposes(self, other: "Sided") -> bool:
        """Someone neutral opposes nobody, and nobody opposes them."""
        ours, theirs = self.side if self.npc else "ally", other.side if other.npc else "ally"
        return ours != theirs and ours != "neutral" and theirs != "neutral"
