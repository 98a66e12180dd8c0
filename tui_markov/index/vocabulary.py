"""The distinct tokens of a corpus by id, and the ids of a typed token. The boundary's id is 0."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tui_markov.index.arrays import SEPARATOR, Bools, Bytes, Ints
from tui_markov.index.characters import among

BOUNDARY_ID = 0
UNKNOWN_ID = -2
"""The id of a typed token that the corpus does not hold."""


def fold(text: str) -> str:
    """Normalise text for matching: fold its case, and straighten its quotes."""
    for curly, straight in zip("‘’“”", "''\"\"", strict=True):
        text = text.replace(curly, straight)
    return unicodedata.normalize("NFC", text.casefold())


@dataclass(eq=False)
class Vocabulary:
    """The distinct tokens of a corpus, by number."""

    spellings: Bytes
    """Each token in the order of its id, followed by a separator."""

    @property
    def text(self) -> str:
        return self.spellings.tobytes().decode()

    @cached_property
    def tokens(self) -> list[str]:
        r"""Each id's token as tables show it: the boundary is `\n`."""
        return ["\n", *self.text.split(SEPARATOR)[1:-1]]

    @cached_property
    def sizes(self) -> Ints:
        """Each id's length in bytes."""
        return np.diff(self._stops, prepend=np.int32(-1)) - 1

    @property
    def spans(self) -> tuple[Ints, Ints]:
        """Where each id's token starts and stops in `spellings`."""
        return self._stops - self.sizes, self._stops

    @cached_property
    def blank(self) -> Bools:
        """Which ids are white space or the boundary."""
        initials: Bytes = self.spellings[self._stops - self.sizes]
        return initials <= ord(" ")

    @cached_property
    def capitals(self) -> Bools:
        """Which ids start with a capital from A to Z, perhaps after a quotation mark."""
        starts = self._stops - self.sizes
        initials = self.spellings[starts]
        starts += among(initials, "'\"(") + 3 * (initials == 0xE2)
        return self.spellings.take(starts, mode="clip") - np.uint8(ord("A")) < 26

    @cached_property
    def pauses(self) -> Bools:
        """Which ids end in a comma or the like."""
        return among(self.spellings[self._stops - 1], ",;:!?")

    @cached_property
    def _stops(self) -> Ints:
        return np.flatnonzero(self.spellings == ord(SEPARATOR)).astype(np.int32)

    @cached_property
    def _folded(self) -> str:
        """Searching this string is quicker than building a dict for a few look-ups."""
        return SEPARATOR + fold(self.text)

    def followed_by(self, spellings: Bytes) -> "Vocabulary":
        """With more tokens. What has been worked out for the old ones is not worked out again."""
        if not len(spellings):
            return self
        new, whole = Vocabulary(spellings), Vocabulary(np.append(self.spellings, spellings))
        whole._stops = np.append(self._stops, new._stops + len(self.spellings))
        if "_folded" in vars(self):
            whole._folded = self._folded + fold(new.text)
        return whole

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, id: int) -> str:
        """One token, without the cost of making all of `tokens`."""
        stop = self._stops[id]
        return self.spellings[stop - self.sizes[id] : stop].tobytes().decode()

    def forms(self, token: str) -> list[int]:
        r"""The ids that a typed token may stand for, in any case. `\n` may be the boundary."""
        folded, wanted = self._folded, SEPARATOR + fold(token) + SEPARATOR
        ids, number, counted = [], 0, 0
        at = folded.find(wanted)
        while at >= 0:
            number += folded.count(SEPARATOR, counted, at)
            ids.append(number)
            counted, at = at, folded.find(wanted, at + 1)
        return ids + [BOUNDARY_ID] * (token == "\n")
