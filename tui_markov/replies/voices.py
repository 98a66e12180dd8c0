"""The speakers of a corpus as voices. Speakers with the same name are told apart by work."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from tui_markov.errors import SettingError, suggestion
from tui_markov.index.index import Index
from tui_markov.index.vocabulary import fold
from tui_markov.ngram.weighting import LAST_RESORT, Weighting

_ENOUGH_WORDS = 300  # for a voice to keep to its own lines
_ENOUGH_IN_A_CHAT = 15  # where a real person must not be given what another wrote
_OTHERS_WEIGHT = 0.08  # of the other speakers, for a voice with fewer words
_PLAINLY_MEANT = 4  # a bare name means the speaker who says this many times as much as any namesake


class Voice(NamedTuple):
    """A speaker whom the model can speak as."""

    name: str
    """`Hamlet`, or `Antonio (The Tempest)` where the name alone would not do."""
    words: int
    speaker: int
    """The index into `Index.speakers`."""


def voices_of(index: Index) -> list[Voice]:
    """Every speaker, those with most words first."""
    speakers, speaker_ids = index.speakers
    if not any(speakers):
        return []
    sizes, speech = np.diff(index.boundaries) - 1, index.speech
    if len(speech.starts):
        first, last = np.searchsorted(index.byte_stops, [speech.starts, speech.stops])
        spoken = np.bincount(index.passages(last), last + 1 - first, len(sizes))
        sizes = np.where(speech.narrated, spoken, sizes)
    token_counts = np.bincount(speaker_ids, sizes, len(speakers))
    words = (token_counts / index.tokens_per_word).round().astype(int).tolist()
    parts = sorted(
        ((speaker, words[n], n) for n, speaker in enumerate(speakers) if speaker and words[n]),
        key=lambda part: -part[1],
    )
    largest: dict[str, int] = {}
    namesakes: Counter[str] = Counter()
    for speaker, size, _ in parts:
        name = fold(speaker.name)
        namesakes[name] += size * _PLAINLY_MEANT > largest.setdefault(name, size)
    voices = []
    for speaker, size, number in parts:
        name = fold(speaker.name)
        bare = not speaker.work or (namesakes[name] == 1 and size == largest[name])
        voices.append(
            Voice(speaker.name if bare else f"{speaker.name} ({speaker.work})", size, number)
        )
    return voices


def is_called(name: str, typed: str) -> bool:
    """Whether the typed words are whole words of the name: `jake` of `Jake🎸`."""
    wanted = re.escape(fold(" ".join(typed.split())))
    return bool(wanted and re.search(rf"(?<!\w){wanted}(?!\w)", fold(name)))


def matching_voices(voices: list[Voice], typed: str) -> list[Voice]:
    """Those that match best: by the whole name, by the name without its work, or by a part."""
    wanted = fold(" ".join(typed.split()))
    return (
        [voice for voice in voices if voice.name == typed]
        or [voice for voice in voices if fold(voice.name) == wanted]
        or [voice for voice in voices if fold(voice.name).startswith(f"{wanted} (")]
        or [voice for voice in voices if is_called(voice.name.partition(" (")[0], typed)]
        or [voice for voice in voices if is_called(voice.name, typed)]
    )


def find_voice(voices: list[Voice], typed: str, title: str) -> Voice:
    if not voices:
        raise SettingError(f"{title} has no speakers. Leave voice out, or open a play or a chat.")
    found = matching_voices(voices, typed)
    if len(found) == 1:
        return found[0]
    names = "; ".join(voice.name for voice in (found or voices)[:6])
    if found:
        raise SettingError(f"Several speakers are called {typed!r}. Choose one, such as: {names}.")
    hint = suggestion(typed, (voice.name for voice in voices)) or f" Try one of: {names}."
    raise SettingError(f"{title} has no speaker called {typed!r}.{hint}")


def partners_of(index: Index, voices: list[Voice], voice: Voice) -> list[Voice]:
    """The other voices, those first that most often speak just before or after this one."""
    speakers, speaker_ids = index.speakers
    turns = speaker_ids[np.array([each is not None for each in speakers])[speaker_ids]]
    beside = np.append(
        turns[1:][turns[:-1] == voice.speaker], turns[:-1][turns[1:] == voice.speaker]
    )
    counts = np.bincount(beside, minlength=len(speakers))
    return sorted(
        (each for each in voices if each != voice), key=lambda each: -counts[each.speaker]
    )


def speaking_as(index: Index, voice: Voice) -> Weighting:
    """Part 0 is the voice's own lines, and part 1 everything else."""
    parts = index.by_position((index.speakers[1] != voice.speaker).astype(np.uint8))
    own = np.flatnonzero(parts == 0)
    parts[own[index.narration(own)]] = 1
    enough = _ENOUGH_IN_A_CHAT if index.corpus.traits.has_messages else _ENOUGH_WORDS
    others = LAST_RESORT if voice.words >= enough else _OTHERS_WEIGHT
    return Weighting(parts, np.array([1 - others, others]), is_voice=True)
