"""What an empty chat says, and suggests, for each kind of corpus."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_markov.conversation.events import ModelFacts
from tui_markov.library import Entry

_ABOUT = (
    "It draws each word from what follows the last few in the text. "
    "No neural network and no server, only counts."
)
_ABOUT_NAMES = "It draws each letter from what follows the last few in the list."
_MOST_NAMED = 3


class Suggestion(NamedTuple):
    """A prompt or a command to send."""

    text: str
    remark: str = ""


class Greeting(NamedTuple):
    """The words of the welcome screen."""

    heading: str
    about: str = _ABOUT
    suggestions: Sequence[Suggestion] = ()


def greeting(model: ModelFacts) -> Greeting:
    prompts = [Suggestion(prompt) for prompt in model.prompts]
    if model.traits.has_names:
        starts = [Suggestion(text, f"names that start with {text}") for text, _ in prompts[:2]]
        ten = Suggestion("Ten names", "then Enter for ten more")
        return Greeting("Invent new names", _ABOUT_NAMES, [ten, *starts])
    if model.traits.has_syntax:
        return Greeting(f"Start a line, and {model.title} writes on", _ABOUT, prompts[:4])
    company = []
    if len(model.voices) > 1:
        company.append(Suggestion(f"@{model.voices[0]} how are you?", "ask one speaker"))
        company.append(Suggestion("/scene", "let them talk"))
    has_hamlet = any(part.name == "shakespeare" for part in model.blend)
    company.append(
        Suggestion(f"/duet {'big-brother' if has_hamlet else 'hamlet'}", "let two bots talk")
    )
    return Greeting(f"Chat with {_who(model)}", _ABOUT, [*prompts[: 6 - len(company)], *company])


def greeting_while_opening(entry: Entry) -> Greeting:
    prompts = [Suggestion(prompt) for prompt in entry.prompts[:3]]
    return Greeting(f"Opening {entry.title}…", _ABOUT, prompts)


def _who(model: ModelFacts) -> str:
    """A chat's title is seldom a name, so its people stand for it."""
    if model.resolved.voice:
        return model.resolved.voice
    if not (model.traits.has_messages and model.voices):
        return model.title
    named, others = list(model.voices[:_MOST_NAMED]), len(model.voices[_MOST_NAMED:])
    *first, last = named + [f"{others:,} more"] * bool(others)
    return f"{', '.join(first)} and {last}" if first else last
