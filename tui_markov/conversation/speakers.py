"""Who is meant by a name: after `@`, in a duet or in a scene."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tui_markov import library
from tui_markov.conversation.models import OpenModels
from tui_markov.errors import MarkovError, suggestion
from tui_markov.history import Blend, Part
from tui_markov.kinds import TRAITS
from tui_markov.library import storage
from tui_markov.library.catalogue import catalogue
from tui_markov.progress import Progress

if TYPE_CHECKING:
    from tui_markov import Model

_MENTION = re.compile(r"@([^\s,:?!]+)")
_MOST_WORDS_SEARCHED = 2_000_000
"""A larger corpus is not indexed just to look for a speaker."""


class Guest(NamedTuple):
    """A corpus or one of its voices, which speaks without being chosen."""

    blend: Blend
    voice: str | None


def mention(prompt: str, names: Sequence[str]) -> tuple[str, str] | None:
    """What follows an opening `@`, as a name and the rest. A whole name may hold spaces.

    >>> mention("@king lear, how now?", ["King", "King Lear"])
    ('King Lear', 'how now?')
    >>> mention("@lear how now?", ["King Lear"])
    ('lear', 'how now?')
    """
    if not (word := _MENTION.match(prompt)):
        return None
    start = prompt[1:200].lower()
    opening = (name for name in names if start.startswith(name.lower()))
    whole = (name for name in opening if not start[len(name) :][:1].isalnum())
    name = max(whole, key=len, default=word[1])
    return name, prompt[1 + len(name) :].lstrip(" ,:")


def addressee(
    prompt: str, blend: Blend, model: "Model", present: Sequence[Guest]
) -> tuple[Guest | None, str]:
    """Who is asked with `@`, of those present or else of the model's voices, and what is asked."""
    from tui_markov.replies.voices import find_voice, is_called, matching_voices

    guests = {guest.voice: guest for guest in present if guest.voice}
    names = [*guests, *(voice.name for voice in model.voices)]
    sign = re.search(r"(?<!\S)@", prompt)
    if not (names and sign and (found := mention(prompt[sign.start() :], names))):
        return None, prompt  # With no speakers, `@` is just text.
    name, rest = found[0], f"{prompt[: sign.start()]}{found[1]}".strip()
    if len(called := [guest for voice, guest in guests.items() if is_called(voice, name)]) == 1:
        return called[0], rest
    if sign.start() and len(matching_voices(model.voices, name)) != 1:
        return None, prompt  # Within a line, it need not be a name at all.
    return Guest(blend, find_voice(model.voices, name, model.title).name), rest


def find_speaker(
    typed: str,
    blend: Blend,
    corpora: Sequence[library.Entry],
    models: OpenModels,
    progress: Progress,
) -> Guest | None:
    """The speaker of this name in `blend`, or else in another corpus. None for a file's path."""
    from tui_markov.replies.voices import find_voice, matching_voices

    known, is_path = [entry.name for entry in corpora], re.search(r"[/\\]|\.[a-z]{2,5}$", typed)
    for each in dict.fromkeys([blend] if is_path else [blend, *_with_speakers(corpora)]):
        model = models.open(each, None, progress)
        if matching_voices(model.voices, typed):
            return Guest(each, find_voice(model.voices, typed, model.title).name)
        known += [voice.name for voice in model.voices]
    if is_path or Path(typed).exists():
        return None
    hint = suggestion(typed, known) or " Type `/duet ` to see the corpora, and this one's speakers."
    raise MarkovError(f"There is no corpus or speaker called {typed!r}.{hint}")


def _with_speakers(corpora: Sequence[library.Entry]) -> Iterator[Blend]:
    """The corpora that may have speakers, and are quick enough to open."""
    for entry in corpora:
        if not (entry.state == "ready" and 0 < (entry.words or 0) < _MOST_WORDS_SEARCHED):
            continue
        if stored := storage.find(entry.name):
            may_speak = TRAITS[stored.label().kind].answers_prompts
        else:
            may_speak = catalogue()[entry.name].reader != "stdlib"
        if may_speak:
            yield (Part(entry.name),)
