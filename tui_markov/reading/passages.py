"""Collect passages in order, keeping track of the section that they are in."""

from tui_markov.corpus import BOUNDARY, Corpus, Place, Role, Speaker
from tui_markov.kinds import Kind
from tui_markov.reading.document import EmptyError


class Passages:
    """The passages that a reader has found so far."""

    def __init__(self, title: str) -> None:
        self.title = title
        self._data = bytearray(1)  # encoded as they come, because strings take far more memory
        self._speakers: list[Speaker | None] = []
        self._roles: dict[int, Role] = {}  # by passage number, for those that are not TEXT
        self._places = {0: Place(title)}  # by the number of the first passage there
        self._outline: list[tuple[int, str]] = []

    def __len__(self) -> int:
        return len(self._speakers)

    @property
    def has_speakers(self) -> bool:
        return any(self._speakers)

    def add(self, text: str, speaker: Speaker | None = None) -> None:
        """Add a paragraph, a speech or a message, unless it is blank."""
        if text := text.strip():
            self._data += f"{text}{BOUNDARY}".encode()
            self._speakers.append(speaker)

    def direction(self, text: str) -> None:
        if words := text.split():
            self._roles[len(self._speakers)] = Role.DIRECTION
            self.add(f"[{' '.join(words)}]")

    def heading(self, text: str, level: int, section: str | None = None) -> None:
        """Open a section, closing those of the same level or deeper."""
        if text := " ".join(text.split()):
            self._outline = [entry for entry in self._outline if entry[0] < level]
            self._outline.append((level, text[:200] if section is None else section))
            names = [name for _, name in self._outline if name != self.title]
            self.enter(", ".join(names[-2:]))
            self._roles[len(self._speakers)] = Role.HEADING
            self.add(text)

    def is_within(self, level: int) -> bool:
        return any(opened == level for opened, _ in self._outline)

    def enter(self, section: str) -> None:
        self._places[len(self._speakers)] = Place(self.title, section)

    def corpus(self, kind: Kind, format: str) -> Corpus:
        count = len(self._speakers)
        if not count:
            raise EmptyError(f"{self.title} holds no text when read as {format}. Try --format.")
        roles = [Role.TEXT] * count
        if len(self._roles) < count:  # where there are only headings, they are the text
            for number, role in self._roles.items():
                roles[number] = role
        places: list[Place] = []
        for place, stop in zip(self._places.values(), [*self._places, count][1:], strict=True):
            places += [place] * (stop - len(places))
        return Corpus.of(
            self._data,
            title=self.title,
            kind=kind,
            format=format,
            roles=roles,
            speakers=self._speakers,
            places=places,
        )
