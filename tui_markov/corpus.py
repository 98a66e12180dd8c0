"""A corpus: passages of text, each with a role, a place and perhaps a speaker.

It is held as columns, because a 5 MB text has 150,000 lines and an object for each costs more
than indexing them.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from tui_markov.arrayfile import Arrays
from tui_markov.kinds import TRAITS, Kind, Traits
from tui_markov.messages import LearnedMessage
from tui_markov.text import is_unspaced

MAX_BYTES = 500_000_000
"""The most text that a corpus may hold."""

BOUNDARY = "\0"
"""Comes before and after each passage. No text contains it: control characters are dropped."""

_Label = TypeVar("_Label", bound=Hashable)


class Role(IntEnum):
    """What a passage does in its text."""

    TEXT = 0
    HEADING = 1
    DIRECTION = 2


class Speaker(NamedTuple):
    """Someone who speaks in the corpus."""

    name: str
    work: str = ""
    """Tells apart speakers with the same name. It is empty if the name is always one person."""


class Place(NamedTuple):
    """The work and the section that a passage is in."""

    work: str
    """A play, a book or a file."""
    section: str = ""
    """An act and scene, or a chapter."""


LEARNED = Place("Learned messages")
"""The place of every message that a corpus learned after it was read."""


class Passage(NamedTuple):
    """One passage, with what is known about it."""

    text: str
    role: Role
    speaker: Speaker | None
    place: Place


@dataclass(frozen=True, eq=False)
class Corpus:
    """A text, read into passages."""

    title: str
    kind: Kind
    format: str
    """The format that the text was read from."""
    data: NDArray[np.uint8]
    """UTF-8: a boundary, then each passage followed by a boundary."""
    roles: NDArray[np.uint8]
    speaker_ids: NDArray[np.int32]
    """For each passage, an index into `speakers`."""
    place_ids: NDArray[np.int32]
    speakers: Sequence[Speaker | None]
    places: Sequence[Place]
    skipped: Sequence[str] = ()
    """Sentences for the user that name the files left out of a folder or an archive."""
    secret_hashes: Sequence[str] = ()
    """Of the passwords that were left out, so that a later message loses them too."""

    @classmethod
    def of(
        cls,
        texts: Sequence[str] | bytearray,
        *,
        title: str,
        kind: Kind,
        format: str,
        roles: Sequence[Role] | None = None,
        speakers: Sequence[Speaker | None] | None = None,
        places: Sequence[Place] | None = None,
    ) -> Self:
        """Gather passages, which must be `printable`, not blank and not end in white space.

        They may come already encoded, with their boundaries.
        """
        if not isinstance(texts, bytearray):
            texts = bytearray(BOUNDARY.join(["", *texts, ""]), "utf-8")
        data = np.frombuffer(texts, np.uint8)
        count = int(np.count_nonzero(data == 0)) - 1
        role_ids = np.frombuffer(bytes(roles or count), np.uint8)
        speaker_table, speaker_ids = _number(speakers or [None], count)
        place_table, place_ids = _number(places or [Place(title)], count)
        return cls(
            title, kind, format, data, role_ids, speaker_ids, place_ids, speaker_table, place_table
        )

    @classmethod
    def join(cls, parts: Sequence["Corpus"], title: str) -> Self:
        """Put corpora one after another. The largest gives the kind and the format."""
        largest = max(parts, key=lambda part: len(part.data))
        speakers, speaker_ids = _renumber([(part.speakers, part.speaker_ids) for part in parts])
        places, place_ids = _renumber([(part.places, part.place_ids) for part in parts])
        data = np.concatenate([parts[0].data[:1], *(part.data[1:] for part in parts)])
        roles = np.concatenate([part.roles for part in parts])
        kind, format = largest.kind, largest.format
        skipped = [sentence for part in parts for sentence in part.skipped]
        hashes = [each for part in parts for each in part.secret_hashes]
        columns = data, roles, speaker_ids, place_ids
        return cls(title, kind, format, *columns, speakers, places, skipped, hashes)

    def followed_by(self, *others: "Corpus") -> Self:
        """With their passages at its end. It keeps its title, kind and format."""
        if not any(map(len, others)):
            return self
        return replace(self.join([self, *others], self.title), kind=self.kind, format=self.format)

    def with_learned(self, messages: Sequence[LearnedMessage]) -> Self:
        """With the messages that have any text at its end."""
        if not (messages := [message for message in messages if message.text]):
            return self
        texts, names = zip(*messages, strict=True)
        by_name = {name: name and self._speaker_called(name) for name in set(names)}
        speakers = [by_name[name] for name in names]
        added = self.of(
            texts, title="", kind=self.kind, format=self.format, speakers=speakers, places=[LEARNED]
        )
        return self.followed_by(added)

    def after(self, start: "Corpus") -> Self:
        """The passages that follow those of `start`, with which this corpus begins."""
        return replace(
            self,
            data=self.data[len(start.data) - 1 :],
            roles=self.roles[len(start) :],
            speaker_ids=self.speaker_ids[len(start) :],
            place_ids=self.place_ids[len(start) :],
        )

    def _speaker_called(self, name: str) -> Speaker:
        """Of its speakers with that name, the one who speaks most often, or else a new one."""
        wanted = name.casefold()
        namesakes = [
            (np.count_nonzero(self.speaker_ids == number), speaker)
            for number, speaker in enumerate(self.speakers)
            if speaker and wanted.startswith(folded := speaker.name.casefold())
            if wanted in (folded, f"{folded} ({speaker.work.casefold()})")
        ]
        # A novel's people are found later, by `index/attribution.py`, as speakers of that work.
        works = {place.work for place in self.places} - {LEARNED.work}
        work = works.pop() if len(works) == 1 and self.traits.may_quote_speech else ""
        return max(namesakes, default=(0, Speaker(name, work)))[1]

    def edited(self, texts: Mapping[int, str]) -> Self:
        """With new texts for the passages of these numbers. An empty text deletes its passage."""
        boundaries = np.flatnonzero(self.data == 0).data
        data, copied = bytearray(), 0
        is_kept = np.ones(len(self), bool)
        for number, text in sorted(texts.items()):
            data += self.data.data[copied : boundaries[number] + 1]
            copied = boundaries[number + 1] + 1
            if text:
                data += (text + BOUNDARY).encode()
            else:
                is_kept[number] = False
        data += self.data.data[copied:]
        speakers, speaker_ids = _in_use(self.speakers, self.speaker_ids[is_kept])
        places, place_ids = _in_use(self.places, self.place_ids[is_kept])
        return replace(
            self,
            data=np.frombuffer(data, np.uint8),
            roles=self.roles[is_kept],
            speakers=speakers,
            speaker_ids=speaker_ids,
            places=places,
            place_ids=place_ids,
        )

    def pack(self) -> tuple[dict[str, Any], Arrays]:
        """The facts and arrays to hand to `arrayfile.save`."""
        facts = ("title", "kind", "format", "speakers", "places", "skipped", "secret_hashes")
        arrays = ("data", "roles", "speaker_ids", "place_ids")
        return {n: getattr(self, n) for n in facts}, {n: getattr(self, n) for n in arrays}

    @classmethod
    def unpack(cls, facts: dict[str, Any], arrays: Arrays) -> Self:
        return cls(
            facts["title"],
            facts["kind"],
            facts["format"],
            arrays["data"],
            arrays["roles"],
            arrays["speaker_ids"],
            arrays["place_ids"],
            [Speaker(*speaker) if speaker else None for speaker in facts["speakers"]],
            [Place(*place) for place in facts["places"]],
            facts.get("skipped", ()),
            facts.get("secret_hashes", ()),
        )

    @property
    def traits(self) -> Traits:
        return TRAITS[self.kind]

    @property
    def text_bytes(self) -> int:
        """The size of the passages, without the boundaries around them."""
        return len(self.data) - len(self) - 1

    @cached_property
    def is_learned(self) -> NDArray[np.bool_]:
        """By passage: whether it is a learned message."""
        learned: NDArray[np.bool_] = np.array([p == LEARNED for p in self.places])[self.place_ids]
        return learned

    @cached_property
    def spaced(self) -> bool:
        """False where most of the text is in a script that is written without spaces."""
        starts = range(0, len(self.data), len(self.data) // 9 + 1500)
        return 2 * sum(is_unspaced(self.text(at, at + 1500)) for at in starts) <= len(starts)

    @cached_property
    def characters(self) -> int:
        """The number of characters that are not white space."""
        return int(np.count_nonzero((self.data > ord(" ")) & (self.data >> 6 != 0b10)))

    @cached_property
    def words(self) -> int:
        """The number of runs between white space. Without spaces, two characters count as one."""
        if not self.spaced:
            return (self.characters + 1) // 2
        blank = self.data <= ord(" ")
        return int(np.count_nonzero(blank[:-1] > blank[1:]))

    def text(self, start: int, stop: int) -> str:
        """The text between two byte offsets, less any character that they cut."""
        return self.data[max(start, 0) : stop].tobytes().decode(errors="ignore")

    def texts(self) -> list[str]:
        """The text of each passage."""
        return self.text(0, len(self.data)).split(BOUNDARY)[1:-1]

    def __len__(self) -> int:
        return len(self.roles)

    def __iter__(self) -> Iterator[Passage]:
        columns = self.roles.tolist(), self.speaker_ids.tolist(), self.place_ids.tolist()
        for text, role, speaker, place in zip(self.texts(), *columns, strict=False):
            yield Passage(text, Role(role), self.speakers[speaker], self.places[place])


def _number(labels: Sequence[_Label], count: int) -> tuple[list[_Label], NDArray[np.int32]]:
    """The distinct labels, and each passage's index among them. A single label applies to all."""
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
    if len(numbers) == 1:
        return list(numbers), np.zeros(count, np.int32)
    return list(numbers), np.fromiter(map(numbers.__getitem__, labels), np.int32, count)


def _in_use(
    labels: Sequence[_Label], ids: NDArray[np.int32]
) -> tuple[list[_Label], NDArray[np.int32]]:
    is_used = np.bincount(ids) > 0
    numbers = is_used.cumsum(dtype=np.int32) - 1
    return [labels[n] for n in np.flatnonzero(is_used).tolist()], numbers[ids]


def _renumber(
    columns: Sequence[tuple[Sequence[_Label], NDArray[np.int32]]],
) -> tuple[list[_Label], NDArray[np.int32]]:
    numbers: dict[_Label, int] = {}
    renumbered = [
        np.array([numbers.setdefault(each, len(numbers)) for each in table], np.int32).take(ids)
        for table, ids in columns
    ]
    return list(numbers), np.concatenate(renumbered)
