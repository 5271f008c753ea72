"""Each step is told twice: to the table as it looks, and to the story as it is.

Who gets an event, and how many events there are, must never depend on a card or a side.
"""

from rulesets.engine import Tone, only
from rulesets.valley_of_evil.state import Play, Player

LONGEST_STORY = 400  # lines; a game that stalls must not slow down


def tell(
    play: Play, kind: str, seeming: str, truth: str = "", *, twist: bool = False, tone: Tone = ""
) -> None:
    play.say(kind, seeming, tone=tone)
    note(play, truth or seeming, twist=twist)


def note(play: Play, truth: str, *, twist: bool = False) -> None:
    story = play.game.state.story
    story.append((play.game.state.turn, truth, twist))
    if len(story) > LONGEST_STORY:
        # The oldest line that matters least goes; the first, which tells the deal, never does.
        del story[next((at for at, (_, _, keep) in enumerate(story[:-1]) if not keep), 1)]


def whisper(play: Play, player: Player, text: str) -> None:
    play.say("secret", text, detail="Only you see this.", tone="quiet", to=only(player.id))


def remember(ids: list[str], player: Player) -> None:
    if player.id not in ids:
        ids.append(player.id)
