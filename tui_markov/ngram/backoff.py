"""Backoff: find the longest context that the corpus has, and draw one of its followers by count.

`plain_backoff` is the whole algorithm. `Backoff` gives the same distribution without reading the
text, and the tests hold each of its methods to `plain_backoff`.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from math import floor
from typing import TypeVar

import numpy as np

from tui_markov.index.arrays import Floats, Ints, expand, tally
from tui_markov.index.index import Index
from tui_markov.index.method_cache import method_cache
from tui_markov.index.suffix_array import Match
from tui_markov.index.vocabulary import BOUNDARY_ID
from tui_markov.ngram.predictor import Drawn, Predictor, Random, Room, Wanted
from tui_markov.ngram.sampler import Distribution, Sampler
from tui_markov.ngram.weighted_draws import WeightedDraws
from tui_markov.ngram.weighting import Weighting

_Token = TypeVar("_Token", bound=Hashable)


def plain_backoff(
    text: list[_Token], recent: list[_Token], order: int
) -> tuple[list[_Token], Counter[_Token]]:
    """The longest ending of `recent`, up to `order` tokens, that the text has, and its followers.

    The text has "on the", so that is the context. It never has "under the", so the oldest token
    is dropped, and the counts are those after "the":

    >>> text = "the cat sat on the mat and the cat ran".split()
    >>> plain_backoff(text, ["sat", "on", "the"], order=2)
    (['on', 'the'], Counter({'mat': 1}))
    >>> plain_backoff(text, ["sat", "under", "the"], order=2)
    (['the'], Counter({'cat': 2, 'mat': 1}))
    """
    context = recent[-order:] if order else []
    while True:
        followers = Counter[_Token]()
        for position in range(max(len(context), 1), len(text)):
            if text[position - len(context) : position] == context:
                followers[text[position]] += 1
        if followers or not context:
            return context, followers
        context = context[1:]


class Backoff:
    """Backoff over the suffix array, where the occurrences of a context are one range of ranks.

    Drawing one of those ranks uniformly is a draw by count, and also tells where the token came
    from. A sampler, a voice or a blend only makes some of the ranks likelier than others.
    """

    def __init__(
        self, index: Index, order: int, sampler: Sampler, weighting: Weighting | None = None
    ):
        self.index = index
        self.order = order
        self.sampler = sampler
        self.weighting = weighting
        self._contexts = index.contexts
        self._is_voice = weighting is not None and weighting.is_voice
        self._weighted = None if sampler.is_neutral and weighting is None else WeightedDraws()
        self._distribution = method_cache(self._count, 256)

    @staticmethod
    def like(predictor: Predictor, sampler: Sampler | None = None) -> "Backoff":
        """Backoff with a predictor's settings, or with another sampler."""
        sampler = sampler or predictor.sampler
        if isinstance(predictor, Backoff) and sampler == predictor.sampler:
            return predictor
        return Backoff(predictor.index, predictor.order, sampler, predictor.weighting)

    def first_context(self, prompt: Sequence[int]) -> list[int]:
        return list(prompt) or [BOUNDARY_ID]

    def distribution(
        self, recent: Sequence[int], used: int | None = None, wanted: Wanted | None = None
    ) -> Distribution:
        match = self._context(recent) if used is None else self._match(recent, used)
        return self._distribution(match)

    def draw(
        self, recent: Sequence[int], most: int, random: Random, room: Room | None = None
    ) -> Drawn:
        length, first, size = self._context(recent)
        if self._weighted:
            rank = self._weighted.draw_one(first, size, random(), self._chances_in)
        else:
            rank = first + int(random() * size)
        position = self._contexts.positions.data[rank] + 1
        if length < self.order or most == 1 or self._is_voice:
            return [position], length
        return self._run_from(position, most, random, room or (lambda _: most)), length

    def draw_except(self, recent: Sequence[int], banned: Ints, least: int, random: Random) -> Drawn:
        weighting, ids = self.weighting, self.index.ids.data
        for length in range(self._match(recent, self.order).length, least - 1, -1):
            match = self._match(recent, length)
            if not self._weighted:  # Fast path: a plain draw that is allowed has the right odds.
                position = (
                    self._contexts.positions.data[match.first + int(random() * match.size)] + 1
                )
                if ids[position] not in banned:
                    return [position], length
                if match.size == 1:
                    continue
            if not np.isin(self._distribution(match).ids, banned, kind="sort").all():
                allowed = ~np.isin(self._contexts.followers(match), banned, kind="sort")
                positions = self._contexts.occurrences(match)[allowed] + 1
                if weighting and weighting.is_alone and weighting.lacks_voice(positions):
                    continue
                totals = np.cumsum(self._chances(positions, np.array([len(positions)])))
                chosen = np.searchsorted(totals, random() * totals[-1], side="right")
                return [int(positions[chosen])], length
        return [], 0

    def _run_from(self, position: int, most: int, random: Random, room: Room) -> list[int]:
        """Fast path for one long text: up to `most` tokens, with no search.

        After a draw at the full order, the corpus has the new context just where the token was
        drawn. So a table from position to range replaces the search, and nothing backs off.
        """
        positions, drawn = self._contexts.positions.data, [position]
        firsts, sizes = (column.data for column in self._contexts.ranges(self.order).T)
        weighted, weigh = self._weighted and self._weighted.draw_one, self._chances_in
        while (count := min(room(drawn), most - len(drawn))) > 0:
            for _ in range(count):
                if (size := sizes[position]) == 1:
                    position += 1
                elif not size:
                    return drawn  # the end of the corpus has no follower: the next call backs off
                elif weighted:
                    position = positions[weighted(firsts[position], size, random(), weigh)] + 1
                else:
                    position = positions[firsts[position] + floor(random() * size)] + 1
                drawn.append(position)
        return drawn

    def draw_occurrences(self, positions: Ints, uniform: Floats) -> Ints:
        """Fast path for many sentences: one step of `_run_from` for each of them, in NumPy.

        For the context that ends at each position, this gives the end of the occurrence drawn.
        """
        ranges: Ints = self._contexts.ranges(self.order).take(positions, axis=0)
        first, size = ranges[:, 0], ranges[:, 1]
        if self._weighted:
            ranks = self._weighted.draw_each(first, size, uniform, self._chances_in)
        else:
            ranks = first + (uniform * size).astype(np.int32)
        return self._contexts.positions.take(ranks)

    def shorter(self) -> "Backoff | None":
        """The same at a lower order, for when this order gives nothing but copies."""
        order = min(self.order * 3 // 4, int(4 * self.index.tokens_per_word))
        if order < self.index.least_order:
            return None
        return Backoff(self.index, order, self.sampler, self.weighting)

    def _context(self, recent: Sequence[int]) -> Match:
        """The longest context. For a voice, the longest that the voice itself has said, if any."""
        longest = self._match(recent, self.order)
        if self.weighting and self._is_voice:
            for length in range(longest.length, self.index.least_order - 1, -1):
                match = self._match(recent, length)
                if not self.weighting.lacks_voice(self._contexts.occurrences(match) + 1):
                    return match
        return longest

    def _match(self, recent: Sequence[int], order: int) -> Match:
        return self._contexts.longest(recent[-order:] if order else [])

    def _count(self, match: Match) -> Distribution:
        positions = self._contexts.occurrences(match) + 1
        followers = self.index.ids[positions]
        ids, counts = tally(followers)
        weights: Floats = counts / match.size
        if self.weighting:
            chances = self.weighting.probabilities(positions, np.zeros(match.size, np.intp))
            weights = np.bincount(np.searchsorted(ids, followers), chances).astype(np.float64)
        return self.sampler.distribution(ids, counts, weights)

    def _chances_in(self, first: Ints, size: Ints) -> Floats:
        return self._chances(self._contexts.positions.take(expand(first, size)) + 1, size)

    def _chances(self, positions: Ints, sizes: Ints) -> Floats:
        """The probability of drawing each position. `sizes` says how many each context has."""
        groups = np.repeat(np.arange(len(sizes)), sizes)
        weighting = self.weighting
        chances = weighting.probabilities(positions, groups) if weighting else 1 / sizes[groups]
        if self.sampler.is_neutral:
            return chances
        choices, choice = np.unique(groups << 32 | self.index.ids[positions], return_inverse=True)
        before = np.bincount(choice, chances).astype(np.float64)
        likeliest_first = np.lexsort((-before, choices >> 32))
        starts = np.searchsorted(choices >> 32, np.arange(len(sizes)))
        after = np.empty_like(before)
        after[likeliest_first] = self.sampler.reshape(before[likeliest_first], starts)
        return chances * (after / before)[choice]
