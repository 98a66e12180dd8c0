"""Backoff: take the longest context that the corpus holds, and draw by count.

A uniform draw among a context's occurrences is a draw by count, and says where the token came
from. A sampler or a mixture only makes some occurrences likelier than others.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from tui_markov.index.arrays import Floats, Ints, expand
from tui_markov.index.index import Index
from tui_markov.index.suffix_array import Match
from tui_markov.index.vocabulary import BOUNDARY_ID
from tui_markov.ngram.lottery import Lottery
from tui_markov.ngram.mixture import Mixture
from tui_markov.ngram.predictor import Drawn, Random
from tui_markov.ngram.sampler import Odds, Sampler


class Backoff:
    """A predictor that draws from the longest context found."""

    def __init__(self, index: Index, order: int, sampler: Sampler, mixture: Mixture | None = None):
        self.index = index
        self.order = order
        self.sampler = sampler
        self.mixture = mixture
        self._contexts = index.contexts
        self._is_uniform = sampler.is_neutral and mixture is None
        self._is_voice = mixture is not None and mixture.is_voice
        self._odds = lru_cache(maxsize=256)(self._count)
        self._lottery = Lottery(self._chances_in)

    def opening(self, prompt: Sequence[int]) -> list[int]:
        return list(prompt) or [BOUNDARY_ID]

    def odds(self, recent: Sequence[int], used: int | None = None) -> Odds:
        return self._odds(self._context(recent) if used is None else self._match(recent, used))

    def advance(self, recent: Sequence[int], most: int, random: Random) -> Drawn:
        match = self._context(recent)
        positions = self._contexts.positions.data
        pick = None if self._is_uniform else self._lottery.pick
        rank = pick(*match[1:], random()) if pick else match.first + int(random() * match.size)
        position = positions[rank] + 1
        drawn = [position]
        if match.length < self.order or most == 1 or self._is_voice:
            return drawn, match.length
        # From here the last token's own place holds the whole context, so nothing is searched.
        table = self._contexts.table(self.order).ravel().data
        for _ in range(most - 1):
            if (size := table[2 * position + 1]) > 1:
                first = table[2 * position]
                rank = pick(first, size, random()) if pick else first + int(random() * size)
                position = positions[rank]
            elif not size:
                break  # the end of the corpus: back off from there
            position += 1
            drawn.append(position)
        return drawn, self.order

    def avoid(self, recent: Sequence[int], banned: Ints, least: int, random: Random) -> Drawn:
        for length in range(self._match(recent, self.order).length, least - 1, -1):
            match = self._match(recent, length)
            if not np.isin(self._odds(match).tokens, banned).all():
                allowed = ~np.isin(self._contexts.followers(match), banned)
                positions = self._contexts.occurrences(match)[allowed] + 1
                if self.mixture and self.mixture.is_alone and self.mixture.parts[positions].all():
                    continue
                ladder = np.cumsum(self._chances(positions, np.array([len(positions)])))
                place = np.searchsorted(ladder, random() * ladder[-1], side="right")
                return [int(positions[place])], length
        return [], 0

    def elsewhere(self, positions: Ints, uniform: Floats) -> Ints:
        """For the context that ends at each position, draw where one of its occurrences ends.

        The draw follows the distribution of the token after the context.
        """
        ranges: Ints = self._contexts.table(self.order).take(positions, axis=0)
        first, size = ranges[:, 0], ranges[:, 1]
        if self._is_uniform:
            ranks: Ints = first + (uniform * size).astype(np.int32)
        else:
            ranks = self._lottery.draw(first, size, uniform)
        return self._contexts.positions.take(ranks)

    def shorter(self) -> "Backoff | None":
        """The model to back off to when this one can only copy."""
        order = min(self.order * 3 // 4, int(4 * self.index.tokens_per_word))
        if order < self.index.least_order:
            return None
        return Backoff(self.index, order, self.sampler, self.mixture)

    def _context(self, recent: Sequence[int]) -> Match:
        """The longest context. A voice tries a shorter one of its own before anyone else's."""
        longest = self._match(recent, self.order)
        if self.mixture and self._is_voice:
            for length in range(longest.length, self.index.least_order - 1, -1):
                match = self._match(recent, length)
                if not self.mixture.parts[self._contexts.occurrences(match) + 1].all():
                    return match
        return longest

    def _match(self, recent: Sequence[int], order: int) -> Match:
        return self._contexts.longest(recent[-order:] if order else [])

    def _count(self, match: Match) -> Odds:
        positions = self._contexts.occurrences(match) + 1
        followers = self.index.ids[positions]
        counts = np.bincount(followers)
        tokens = np.flatnonzero(counts)
        weights: Floats = counts / match.size
        if self.mixture:
            chances = self.mixture.probabilities(positions, np.zeros(match.size, np.intp))
            weights = np.bincount(followers, chances).astype(np.float64)
        return self.sampler.odds(tokens, counts[tokens], weights[tokens])

    def _chances_in(self, first: Ints, size: Ints) -> Floats:
        return self._chances(self._contexts.positions.take(expand(first, size)) + 1, size)

    def _chances(self, positions: Ints, sizes: Ints) -> Floats:
        """The chance of drawing the token at each position. Each context has `size` of them."""
        groups = np.repeat(np.arange(len(sizes)), sizes)
        chances = (
            self.mixture.probabilities(positions, groups) if self.mixture else 1 / sizes[groups]
        )
        if self.sampler.is_neutral:
            return chances
        choices, choice = np.unique(groups << 32 | self.index.ids[positions], return_inverse=True)
        before = np.bincount(choice, chances).astype(np.float64)
        likeliest_first = np.lexsort((-before, choices >> 32))
        starts = np.searchsorted(choices >> 32, np.arange(len(sizes)))
        after = np.empty_like(before)
        after[likeliest_first] = self.sampler.reshape(before[likeliest_first], starts)
        return chances * (after / before)[choice]
