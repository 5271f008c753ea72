"""The four answers that open a chapter, and the lines that carry it on and close it."""

from dataclasses import replace

from pydantic import Field

from rulesets.deeds_and_doers.sheet import QUESTIONS, Adventure, Entry, Play, Tale, View
from rulesets.engine import Line, Model, Reason, Refusal, Text, action, things

_TOLD = {
    "inspiration": "Chapter {chapter} takes its inspiration from this: {answer}",
    "where": "Where it befell: {answer}",
    "who": "Who it concerns: {answer}",
    "why": "Why they went: {answer}",
}
_NAMED = {"inspiration": "the inspiration", "where": "where", "who": "who", "why": "why"}


def sentence(text: str) -> str:
    """The table's own words, with a full stop if they lack one."""
    return text if text.rstrip("”’\"')").endswith((".", "!", "?", "…", "。")) else f"{text}."


class Answers(Model):
    """Any of the four. One cannot be answered before those above it."""

    inspiration: Line | None = Field(None, examples=["fantasy dungeons", "sword and sorcery"])
    where: Line | None = None
    who: Line | None = None
    why: Line | None = None


@action("set-up", "Set up the adventure", who="gm")
def set_up(play: Play, params: Answers) -> None:
    tale = play.game.state
    for key in QUESTIONS:
        answer = getattr(params, key)
        if not answer or answer == getattr(tale.adventure, key):
            continue
        setattr(tale.adventure, key, answer)
        skipped = tale.adventure.next_question
        if skipped and list(QUESTIONS).index(skipped) < list(QUESTIONS).index(key):
            raise Refusal(f"The answers go in order: first say {_NAMED[skipped]}.", field=skipped)
        text = _TOLD[key].format(chapter=tale.chapter, answer=sentence(answer))
        play.say("set-up", text, data={key: answer})


class Passage(Model):
    text: Text = Field(min_length=1)


@action("narrate", "Write in the chronicle")
def narrate(play: Play, params: Passage) -> None:
    play.game.state.write(Entry(text=params.text))
    play.say("tale", params.text, detail=f"Set down by {play.seat.name}.")


story = replace(narrate, name="story")  # here the log's story is the chronicle


class Ending(Model):
    epilogue: Text = ""


def _cannot_end(view: View, actor: None) -> Reason:
    if any(prompt.kind in ("deed", "outcome") for prompt in view.prompts):
        return "A deed is still open. Record it or withdraw it first."
    begun = view.state.entries or view.state.adventure != Adventure()
    return None if begun else "This chapter has not begun."


@action("end-chapter", "Close the chapter", who="gm", when=_cannot_end)
def end_chapter(play: Play, params: Ending) -> None:
    chapter = play.game.state.chapter
    epilogue = f"{sentence(params.epilogue)} " if params.epilogue else ""
    play.say("chapter", f"{epilogue}Here ends chapter {chapter}.", data={"chapter": chapter})
    play.game.state = Tale(chapter=chapter + 1)
    things.recharge(play, "scene")
