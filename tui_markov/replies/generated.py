"""The steps of one reply, drawn block by block as they are read, and their spelling."""

import threading
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import count, takewhile

import numpy as np

from tui_markov.corpus import BOUNDARY
from tui_markov.index.arrays import SEPARATOR
from tui_markov.index.vocabulary import BOUNDARY_ID
from tui_markov.ngram.predictor import Predictor
from tui_markov.ngram.steps import FRESH, Steps
from tui_markov.replies.continuation import context_after
from tui_markov.replies.mending import with_mends
from tui_markov.replies.spelling import spell


class Generated:
    """Shared by a reply and its tokens. It refers to neither, so they form no reference cycle."""

    def __init__(
        self, predictor: Predictor, lead: str, blocks: Iterable[Steps], mended: Mapping[int, str]
    ) -> None:
        self.predictor, self.index = predictor, predictor.index
        self._lead, self._mended = lead, mended
        self._pending = filter(None, blocks)
        self._blocks: list[Steps] = []
        self._starts = [0]  # the number of each block's first token, and then the total
        self._lock = threading.Lock()

    @cached_property
    def steps(self) -> Steps:
        """All of the steps. This draws any that are still to come."""
        return Steps.join(list(self._all_blocks()))

    def slice(self, start: int, stop: int) -> Steps:
        """Some steps. No later block is drawn."""
        parts = []
        for number in takewhile(self._has_block, count(bisect_right(self._starts, start) - 1)):
            at = self._starts[number]
            parts.append(self._blocks[number][max(start - at, 0) : max(stop - at, 0)])
            if self._starts[number + 1] >= stop:
                break
        return Steps.join(parts)

    def ids_before(self, number: int, most: int) -> list[int]:
        """The context of a token: `most` ids, or back to a `FRESH` step, or into the prompt."""
        start = max(number - most, 0)
        steps = self.slice(start, number + 1)
        ids: list[int] = self.index.ids[steps.positions[: number - start]].tolist()
        if len(fresh := np.flatnonzero(steps.flags & FRESH)):
            return ids[fresh[-1] :]
        return ids if start else self._opening + ids

    def spelled(self) -> Iterator[tuple[Steps, str]]:
        """Each block with its text, in which a separator follows each token."""
        before, done = self._lead[-1:], 0
        for block in self._all_blocks():
            spelled = spell(self.index, block, before)
            if self._mended:
                spelled = with_mends(spelled, self._mended, done)
            yield block, spelled
            ended = self.index.ids[block.positions[-1]] == BOUNDARY_ID
            before = BOUNDARY if ended else spelled.rstrip(SEPARATOR)[-1:] or before
            done += len(block)

    @cached_property
    def _opening(self) -> list[int]:
        return context_after(self.predictor, self._lead)

    def _all_blocks(self) -> Iterator[Steps]:
        return (self._blocks[number] for number in takewhile(self._has_block, count()))

    def _has_block(self, number: int) -> bool:
        """Whether the reply has a block with this number. If it is the next one, it is drawn."""
        if number >= len(self._blocks):
            with self._lock:
                if number == len(self._blocks) and (block := next(self._pending, None)):
                    self._starts.append(self._starts[-1] + len(block))
                    self._blocks.append(block)
        return number < len(self._blocks)
