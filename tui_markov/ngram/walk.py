"""An endless stream of tokens under the copy guard. The caller decides when to stop."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from random import Random

import numpy as np

from tui_markov.index.arrays import Ints
from tui_markov.index.index import Index
from tui_markov.ngram.copying import CopyGuard
from tui_markov.ngram.predictor import Predictor
from tui_markov.ngram.steps import GUARDED, Steps

_FIRST_BLOCK = 16
_LEAST_FAST_BLOCK = 1024  # tokens; below this, the fast path's table costs more than it saves
_MOST_SEARCHES = 32  # in one block, so that a slow predictor yields as often as a fast one
_LARGEST_BLOCK = 1 << 14
_MOST_HELD = 40  # tokens that are held back
_MOST_RETREATS = 12  # since the last step was yielded; after that the copy is allowed


def walk(predictor: Predictor, recent: list[int], max_copy: int, rng: Random) -> Iterator[Steps]:
    """Yield blocks of steps. They start small, so that the first token comes at once."""
    if not predictor.order and predictor.sampler.is_greedy:
        # Every draw would give the commonest token. If that is white space, nothing would show.
        yield from repeat(_commonest(predictor.index))
    walker, wanted = _Walker(predictor, recent, max_copy, rng), _FIRST_BLOCK
    while True:
        if len(block := walker.block(wanted)):
            yield block
        wanted = min(2 * wanted, _LARGEST_BLOCK)


def _commonest(index: Index) -> Steps:
    contexts = index.contexts
    token = int(np.argmax(contexts.counts * ~index.vocabulary.blank))
    position = contexts.occurrences(contexts.narrow(contexts.everything, token))[0]
    return Steps.of(*([value] * _FIRST_BLOCK for value in (position, 0, GUARDED)))


class _Walker:
    """Holds its latest steps back, so that the copy guard can still change them."""

    def __init__(self, predictor: Predictor, recent: list[int], max_copy: int, rng: Random) -> None:
        index, order = predictor.index, predictor.order
        self._predictor, self._random, self._ids = predictor, rng.random, index.ids.data
        self._guard = CopyGuard(index, order, max_copy) if max_copy and order else None
        guarded = self._guard.memory if self._guard else 0
        self._held = min(guarded // 4, _MOST_HELD)
        self._memory = max(order + 1, guarded) + self._held
        self._recent, self._retreats = list(recent), 0
        self._room = 0  # tokens that may be drawn before the guard's next check
        self._positions: list[int] = []
        self._orders, self._flags = bytearray(), bytearray()

    def block(self, wanted: int) -> Steps:
        positions = self._positions
        for _ in range(_MOST_SEARCHES + self._held):
            if (most := wanted + self._held - len(positions)) <= 0:
                break
            if self._guard and self._room <= 0:
                self._room, banned = self._guard.check(self._recent)
                if banned is not None:
                    if self._redraw(self._recent, banned):
                        continue
                    self._retreats += 1
                    if self._retreats <= _MOST_RETREATS and self._retreat():
                        continue
            most = 1 if wanted < _LEAST_FAST_BLOCK else most
            room = self._guard.room(self._recent, self._room) if self._guard and most > 1 else None
            self._add(*self._predictor.draw(self._recent, most, self._random, room), flag=0)
        ready = max(len(positions) - self._held, 0)
        columns = (np.frombuffer(each[:ready], np.uint8) for each in (self._orders, self._flags))
        steps = Steps(np.array(positions[:ready], np.int32), *columns)
        self._retreats *= not ready
        del positions[:ready], self._orders[:ready], self._flags[:ready]
        return steps

    def _retreat(self) -> bool:
        """No other token can follow here, so redraw the latest held step that has a choice."""
        recent = self._recent
        return any(
            self._redraw(recent[:-back], np.array([recent[-back]]), back)
            for back in range(1, min(len(self._positions), self._held) + 1)
        )

    def _redraw(self, recent: Sequence[int], banned: Ints, back: int = 0) -> bool:
        """Draw a token that is not banned, in place of the last `back`, if there is one."""
        least = min(self._predictor.index.least_order, self._predictor.order)
        drawn, order = self._predictor.draw_except(recent, banned, least, self._random)
        if drawn:
            for column in (self._positions, self._orders, self._flags, self._recent):
                del column[len(column) - back :]
            self._add(drawn, order, flag=GUARDED)
        return bool(drawn)

    def _add(self, drawn: list[int], order: int, flag: int) -> None:
        self._positions += drawn
        self._room -= len(drawn)
        self._orders += bytes([order]) * len(drawn)
        self._flags += bytes([flag]) * len(drawn)
        self._recent += [self._ids[position] for position in drawn[-self._memory :]]
        del self._recent[: -self._memory]
