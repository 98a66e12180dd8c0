"""Interpolated modified Kneser-Ney: the next token's probability mixes every length of context.

From section 3 of Chen and Goodman, "An Empirical Study of Smoothing Techniques for Language
Modeling" (1998). For a context h, where h' is h without its oldest token:

    P(w | h) = (c(h w) - D(c(h w))) / c(h)  +  γ(h) P(w | h')

    c(h) = Σ c(h v)        γ(h) = Σ D(c(h v)) / c(h)        over every token v

A discount D is subtracted from each count c, and γ, the share subtracted, goes to the context h'.
Below the empty context lies the uniform distribution over the vocabulary, the boundary and one
unknown token. `discounting` has the counts and the discounts.
"""

from bisect import bisect_left
from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from tui_markov.index.arrays import Floats, Ints, tally
from tui_markov.index.method_cache import method_cache
from tui_markov.index.suffix_array import Match
from tui_markov.index.vocabulary import BOUNDARY_ID
from tui_markov.ngram.discounting import Counts
from tui_markov.ngram.mixture import Mixture, Unigrams
from tui_markov.ngram.predictor import Drawn, Random, Room, Wanted
from tui_markov.ngram.sampler import Distribution, Sampler
from tui_markov.ngram.weighting import Weighting

UNKNOWN = "<unknown token>"
"""Stands for every token that the corpus lacks. It has a space, so it equals no real token."""

_POSITION = (1 << 32) - 1


class _Level(NamedTuple):
    """One context's part of the formula."""

    ids: Ints
    kept: Floats
    """For each of those tokens: (c(h w) - D) / c(h)."""
    passed_down: float
    """γ(h)."""


class KneserNey:
    """A predictor that mixes the contexts of every length."""

    def __init__(self, counts: Counts, order: int, sampler: Sampler) -> None:
        self.index = counts.index
        self.order = order
        self.sampler = sampler
        self.weighting: Weighting | None = None
        self._contexts = counts.index.contexts
        self._lowest_level = counts.lowest_level
        self._discounts = counts.discounts_up_to(order)
        self._choices = len(self.index.vocabulary) + 1
        self._entries = method_cache(self._sort_entries, 1 << 14)
        self._level = method_cache(self._discount, 1 << 10)
        self._seen = method_cache(self._count, 1 << 8)
        self._mixture = method_cache(self._new_mixture, 1 << 6)
        ids, kept, passed_down = self._level(self._contexts.everything)
        unigrams = np.full(self._choices - 1, 1 / self._choices) * passed_down
        unigrams[ids] += kept
        self._unigrams = Unigrams(unigrams)

    def first_context(self, prompt: Sequence[int]) -> list[int]:
        return list(prompt) if prompt and prompt[0] == BOUNDARY_ID else [BOUNDARY_ID, *prompt]

    def distribution(
        self, recent: Sequence[int], used: int | None = None, wanted: Wanted | None = None
    ) -> Distribution:
        """The probabilities mix every level, and the counts are those after the context `used`.

        The unknown token is left out, so the probabilities fall short of 1 by its share.
        """
        matches = self._matches(recent)
        mixture, size = self._mixture(matches), len(self.index.vocabulary)
        places = np.arange(min(wanted.likeliest, size) if wanted else size)
        if wanted and (place := mixture.place_of(wanted.token)) >= len(places):
            places = np.append(places, place)
        ids, before, after = mixture.at(places)
        followers, counts = self._seen(matches[-1] if used is None else matches[: used + 1][-1])
        at = np.searchsorted(followers, ids).clip(max=len(followers) - 1)
        return Distribution(ids, counts[at] * (followers[at] == ids), before, after)

    def unknown(self, recent: Sequence[int]) -> float:
        """The probability of the unknown token. Under a sampler it is 0: the rest sum to 1."""
        if not self.sampler.is_neutral:
            return 0
        return prod(self._level(m).passed_down for m in self._matches(recent)) / self._choices

    def draw(
        self, recent: Sequence[int], most: int, random: Random, room: Room | None = None
    ) -> Drawn:
        matches = self._matches(recent)
        if self.sampler.is_neutral:
            return self._draw_by_rejection(matches, random)
        return self._place(self._mixture(matches).draw(random), matches, random)

    def draw_except(self, recent: Sequence[int], banned: Ints, least: int, random: Random) -> Drawn:
        matches = self._matches(recent)
        ids = self._level(matches[: min(least, 1) + 1][-1]).ids
        allowed = np.isin(ids, self._level(matches[: least + 1][-1]).ids) & ~np.isin(ids, banned)
        if not allowed.any():
            return [], 0
        ids, probabilities = ids[allowed], self._mix(matches, ids)[allowed]
        distribution = self.sampler.distribution(ids, np.zeros_like(ids), probabilities)
        running = np.cumsum(distribution.after)
        token = distribution.ids[np.searchsorted(running, random() * running[-1], side="right")]
        return self._place(int(token), matches, random)

    def _matches(self, recent: Sequence[int]) -> tuple[Match, ...]:
        """The contexts that the corpus holds, shortest first. None reaches past a boundary."""
        matches = [self._contexts.everything]
        for token in recent[: -self.order - 1 : -1]:
            match = self._contexts.narrow(matches[-1], token)
            if match.size:
                matches.append(match)
            if not match.size or token == BOUNDARY_ID:
                break
        return tuple(matches)

    def _sort_entries(self, match: Match) -> Ints:
        """The followers that are counted, c(h w) for each w, as sorted `token << 32 | position`."""
        positions = self._contexts.occurrences(match)
        if match.length < self.order and match.size > 1:
            lowest = self._lowest_level[match.first : match.first + match.size]
            positions = positions[lowest <= match.length]
        positions = positions + 1
        entries = self.index.ids.take(positions).astype(np.int64) << 32 | positions
        entries.sort()
        return entries

    def _entries_of(self, token: int, match: Match) -> memoryview:
        entries = self._entries(match).data
        return entries[bisect_left(entries, token << 32) : bisect_left(entries, token + 1 << 32)]

    def _draw_by_rejection(self, matches: Sequence[Match], random: Random) -> Drawn:
        """Draw from P(w | h) without computing the whole distribution.

        Draw a token by count after the longest context. With probability D / c, reject it and draw
        after the next shorter context.
        """
        while True:
            for match in reversed(matches):
                entries = self._entries(match).data
                entry = entries[int(random() * len(entries))]
                count = len(self._entries_of(entry >> 32, match))
                if random() * count >= self._discounts[match.length][min(count, 3)]:
                    return [entry & _POSITION], match.length
            token = int(random() * self._choices)
            if token < self._choices - 1:  # if it is the unknown token, start again
                return self._place(token, matches[:1], random)

    def _place(self, token: int, matches: Sequence[Match], random: Random) -> Drawn:
        """A position of the token, after the longest of these contexts that it follows."""
        for match in reversed(matches):
            if entries := self._entries_of(token, match):
                break
        return [entries[int(random() * len(entries))] & _POSITION], match.length

    def _discount(self, match: Match) -> _Level:
        entries = self._entries(match)
        ids, counts = tally(entries >> 32)
        discounts = self._discounts[match.length].take(counts, mode="clip")
        return _Level(ids, (counts - discounts) / len(entries), discounts.sum() / len(entries))

    def _mix(self, matches: Sequence[Match], ids: Ints) -> Floats:
        """P(w | h) for these ids, which are sorted and have every follower of h's last token."""
        probabilities = self._unigrams.probabilities[ids]
        for followers, kept, passed_down in map(self._level, matches[1:]):
            probabilities *= passed_down
            probabilities[np.searchsorted(ids, followers)] += kept
        return probabilities

    def _new_mixture(self, matches: tuple[Match, ...]) -> Mixture:
        levels = [self._level(match) for match in matches[1:]]
        ids = levels[0].ids if levels else np.zeros(0, np.int64)
        share = prod(level.passed_down for level in levels)
        return Mixture(self._unigrams, ids, self._mix(matches, ids), share, self.sampler)

    def _count(self, match: Match) -> tuple[Ints, Ints]:
        """The tokens that follow a context, and their raw counts."""
        if match.length:
            return tally(self._contexts.followers(match))
        return np.arange(len(self._contexts.counts)), self._contexts.counts
