"""A Kneser-Ney distribution that does not list the whole vocabulary.

A token that never follows the context has its probability with no context, times one number. With
no context most tokens tie, because they have the same small count. So a distribution is the
context's few followers, and some hundreds of *groups* of equally likely tokens:

    token        cat   park   mat rug |   a bird dog flew ran
    probability  0.33  0.28   0.06        0.02
    size         1     1      3           5

A *place* is a token's number in that order, likeliest first.
"""

import numpy as np

from tui_markov.index.arrays import Floats, Ints
from tui_markov.ngram.predictor import Random
from tui_markov.ngram.sampler import Sampler


class Unigrams:
    """The probabilities with no context, and the groups of tokens that tie in them."""

    def __init__(self, probabilities: Floats) -> None:
        self.probabilities = probabilities
        """By id."""
        self.ids = np.argsort(-probabilities, kind="stable")
        """By rank, likeliest first."""
        self.ranks = np.empty_like(self.ids)
        self.ranks[self.ids] = np.arange(len(self.ids))
        ranked = probabilities[self.ids]
        self.edges = np.flatnonzero(np.diff(ranked, prepend=2, append=-1))
        """By group: its first rank. A last entry is the number of tokens."""
        self.tied = ranked[self.edges[:-1]]
        """By group: the probability of each of its tokens."""


class Mixture:
    """`followers` have these probabilities, and any other token `share` of its unigram's."""

    def __init__(
        self,
        unigrams: Unigrams,
        followers: Ints,
        probabilities: Floats,
        share: float,
        sampler: Sampler,
    ) -> None:
        self._unigrams = unigrams
        by_rank = np.argsort(unigrams.ranks[followers])
        self._taken = unigrams.ranks[followers[by_rank]]  # the followers' ranks, in order
        # The tokens are numbered with the followers first, and each kind in the order of rank.
        others = unigrams.edges - np.searchsorted(self._taken, unigrams.edges)
        edges = np.append(np.arange(len(followers)), len(followers) + others)
        before, sizes = np.append(probabilities[by_rank], share * unigrams.tied), np.diff(edges)
        order = np.flatnonzero(sizes)
        order = order[np.argsort(-before[order], kind="stable")]
        # By group, likeliest first:
        self._before, self._first_numbers, self._sizes = before[order], edges[order], sizes[order]
        self._first_places = np.cumsum(self._sizes) - self._sizes
        self._after, self._kept = sampler.reshape_groups(self._before, self._sizes)

    def draw(self, random: Random) -> int:
        running = np.cumsum(self._after * self._kept)
        group = np.searchsorted(running, random() * running[-1], side="right")
        place = self._first_places[group] + int(random() * self._kept[group])
        return int(self.at(np.array([place]))[0][0])

    def at(self, places: Ints) -> tuple[Ints, Floats, Floats]:
        """The tokens at these places, and their probabilities before and after the sampler."""
        groups = np.searchsorted(self._first_places, places, side="right") - 1
        within, taken = places - self._first_places[groups], self._taken
        numbers = self._first_numbers[groups] + within
        is_follower, ranks = numbers < len(taken), numbers - len(taken)
        ranks += np.searchsorted(taken - np.arange(len(taken)), ranks, side="right")
        ranks[is_follower] = taken[numbers[is_follower]]
        after = self._after[groups] * (within < self._kept[groups])
        return self._unigrams.ids[ranks], self._before[groups], after

    def place_of(self, token: int) -> int:
        rank, taken = self._unigrams.ranks[token], self._taken
        number = earlier = np.searchsorted(taken, rank)
        if rank not in taken[earlier : earlier + 1]:
            number = len(taken) + rank - earlier
        within = number - self._first_numbers
        group = np.argmax((within >= 0) & (within < self._sizes))
        return int(self._first_places[group] + within[group])
