"""Teach the open corpus a message, and take messages back. In a blend it is the heaviest corpus."""

from functools import partial

from tui_markov import library
from tui_markov.conversation.background import in_thread
from tui_markov.conversation.choices import Choices, ReadyModel
from tui_markov.conversation.speakers import mention
from tui_markov.errors import MarkovError
from tui_markov.history import Part
from tui_markov.text import counted, one_line

_QUOTED = 60
_USER = "Past you"


async def teach(choices: Choices, typed: str) -> str:
    """Learn a text as the chosen voice's, or after `@name`, as that of an old or new speaker."""
    from tui_markov.replies.voices import matching_voices

    voices = (await _pupil(choices))[0].model.voices
    name, text = mention(typed, [voice.name for voice in voices]) or (choices.settings.voice, typed)
    if not text:
        raise MarkovError("Give the message after the name: /learn @Ana see you at eight")
    known = matching_voices(voices, name) if name else []
    return await learn(choices, text, known[0].name if len(known) == 1 else name)


async def learn(choices: Choices, text: str, speaker: str | None = None) -> str:
    """Return what to tell the user."""
    ready, part = await _pupil(choices)
    if not await in_thread(partial(library.learn, part.name, text, speaker, chat=part.chat)):
        return f"{ready.model.title} was told to forget that, so it has not learned it."
    await choices.reload_if_changed()
    now = choices.ready and choices.ready.model.learned
    if len(ready.blend) == 1 and now and not now[-1].text:
        return "That holds a secret, so it will never be said. /unlearn deletes it."
    as_whose = f" as {speaker}'s" if speaker else ""
    return f"Learned {_quoted(text)}{as_whose}. /unlearn takes it back."


async def unlearn(choices: Choices, everything: bool) -> str:
    ready, part = await _pupil(choices)
    gone = await in_thread(
        partial(library.unlearn, part.name, chat=part.chat, everything=everything)
    )
    if not gone:
        raise MarkovError(f"{ready.model.title} has learned nothing. /learn TEXT teaches it.")
    await choices.reload_if_changed()
    what = counted(len(gone), "message") if gone[1:] else _quoted(gone[0].text)
    return f"{ready.model.title} has unlearned {what}."


async def state(choices: Choices) -> str:
    ready, part = await _pupil(choices)
    count = len(await in_thread(partial(library.learned_by, part.name, chat=part.chat)))
    switch = "off stops it learning" if choices.learning else "on has it learn"
    return (
        f"{ready.model.title} has learned {counted(count, 'message')}. /learn TEXT teaches one, "
        f"and /learn {switch} what you type."
    )


async def learn_prompt(choices: Choices, prompt: str) -> None:
    """In a group chat every message is somebody's."""
    has_messages = (await _pupil(choices))[0].model.corpus.traits.has_messages
    await learn(choices, prompt, _USER if has_messages else None)


def _quoted(text: str) -> str:
    text = one_line(text)
    return f"“{text[:_QUOTED]}{'…' * bool(text[_QUOTED:])}”"


async def _pupil(choices: Choices) -> tuple[ReadyModel, Part]:
    if (ready := await choices.wait()) is None:
        raise MarkovError("No corpus is open. Choose one first.")
    return ready, max(ready.blend, key=lambda part: part.weight)
