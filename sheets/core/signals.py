"""What a feature can hear of, inside the write's transaction. A refusal rolls the write back."""

from django.dispatch import Signal

game_stored = Signal()  # sent by the `Writer`, whose table now holds the new game
turning_round = (
    Signal()
)  # sent by the log entry that is about to be undone or redone, with the `writer`
