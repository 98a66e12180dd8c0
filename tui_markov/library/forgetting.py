"""Choose the passages that a corpus is to forget, and list them without their secrets."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tui_markov.corpus import Corpus, Speaker
from tui_markov.errors import CorpusError
from tui_markov.library import learned, storage
from tui_markov.library.changes import Selection, revision_of
from tui_markov.library.forgotten import comparable, without
from tui_markov.library.learned import Learned
from tui_markov.library.names import as_typed
from tui_markov.library.origins import Origin, locate
from tui_markov.redaction import remainders, with_neutral_labels
from tui_markov.text import LETTER, counted, one_line

_SHOWN = 200  # characters of a passage
_QUOTABLE = 30  # characters, from which a passage is also forgotten where another quotes it


class CannotForgetError(CorpusError):
    """The corpus is built in, or is the user's own file, and has not learned such a passage."""


class Proposal(NamedTuple):
    """What `changes.forget` would delete, for the user to agree to."""

    selection: Selection
    lines: list[str]
    """One for each passage."""

    @property
    def size(self) -> str:
        return counted(len(self.lines), "passage")


def by_phrase(name: str, phrase: str) -> Proposal:
    """The passages that have these whole words, in any case."""
    if not (phrase := comparable(phrase)):
        raise CorpusError("The phrase is empty. Give some words of the passage to forget.")
    edge = f"(?:(?<!{LETTER})|(?!{LETTER}))"
    pattern = re.compile(edge + re.escape(phrase) + edge)
    return _proposal(name, phrase, lambda text, _: phrase in text and bool(pattern.search(text)))


def by_passage(name: str, passage: str) -> Proposal:
    """The passages that the model learned as this text, which may have lost a secret."""
    wanted = comparable(passage)

    def matches(text: str, remainder: str) -> bool:
        return wanted in (text, remainder) or (len(wanted) >= _QUOTABLE and wanted in text)

    return _proposal(name, wanted, matches)


def copies_elsewhere(selection: Selection) -> str:
    """After forgetting: name the other corpora of the library that have any of those passages."""
    if not (stored := storage.find(selection.name)):
        return ""
    forgotten, holders = stored.label().forgotten, []
    names = [each.name for each in storage.everything()]
    for name in dict.fromkeys([*names, *(each.name for each in learned.everything())]):
        try:
            if name != stored.name and forgotten.found_in(_forgettable(name)[0]):
                holders.append(f"'{name}'")
        except CorpusError:  # A damaged corpus is reported when it is opened.
            continue
    return f"Forgotten text is still in {', '.join(holders)}. Forget it there too." * bool(holders)


def _forgettable(name: str) -> tuple[Corpus, int]:
    """The library's copy of a corpus, if any, with what it has learned; and the copy's length."""
    stored = storage.find(name)
    own = stored.read() if stored else Corpus.of([], title=name, kind="chat", format="lines")
    return own.with_learned(Learned(name).messages()), len(own)


def _proposal(name: str, sought: str, matches: Callable[[str, str], bool]) -> Proposal:
    """`matches` takes a passage and what redaction leaves of it, both `comparable`."""
    origin = locate(name)
    name, revision = origin.name, revision_of(origin.name)
    corpus, own = _forgettable(name)
    texts, left = corpus.texts(), remainders(corpus) if len(corpus) else {}
    chosen = {
        number
        for number, text in enumerate(map(comparable, texts))
        if matches(text, comparable(left[number]) if number in left else text)
    }
    if not chosen and not own:
        raise _cannot_forget(origin)
    if not chosen:
        return Proposal(Selection(name, revision, [], []), [])
    hidden = {} if origin.keep_secrets else left
    while exposed := _exposed(corpus, chosen, hidden):
        chosen |= exposed
    if own and all(number in chosen or hidden.get(number) == "" for number in range(own)):
        raise CorpusError(
            f"That would leave '{name}' with nothing to learn. "
            f"Delete the whole corpus with `tui-markov remove {as_typed(name)}`."
        )
    numbers, speakers = sorted(chosen), with_neutral_labels(corpus)[0].speakers
    lines = [
        _line(speakers[corpus.speaker_ids[n]], left.get(n, texts[n]), n in left, sought)
        for n in numbers
    ]
    messages = [number - own for number in numbers if number >= own]
    return Proposal(Selection(name, revision, [n for n in numbers if n < own], messages), lines)


def _exposed(corpus: Corpus, chosen: set[int], hidden: dict[int, str]) -> set[int]:
    """The passages whose secrets only the chosen ones mark, as a question marks its answer."""
    if hidden.keys() <= chosen:
        return set()
    kept = [number for number in range(len(corpus)) if number not in chosen]
    after = {kept[n]: text for n, text in remainders(without(corpus, sorted(chosen))).items()}
    return {n for n in hidden.keys() - chosen if after.get(n) not in ("", hidden[n])}


def _line(speaker: Speaker | None, text: str, has_secret: bool, sought: str) -> str:
    text = one_line(text)
    if len(text) > _SHOWN:
        start = max(comparable(text).find(sought) - _SHOWN // 4, 0)
        stop = start + _SHOWN
        text = "…" * (start > 0) + text[start:stop] + "…" * (stop < len(text))
    parts = [speaker and f"{speaker.name}:", text, "[a secret, not shown]" * has_secret]
    return " ".join(filter(None, parts))


def _cannot_forget(origin: Origin) -> CannotForgetError:
    if origin.name == "-" or Path(origin.name).is_absolute():
        problem = f"{origin.title} is your own file, which tui-markov never changes. Edit it, or"
    else:
        problem = f"'{origin.name}' is built in, so it cannot forget. Ban the words, or"
    return CannotForgetError(
        f"{problem} make a copy that can forget: `tui-markov add {as_typed(origin.name)}`."
    )
