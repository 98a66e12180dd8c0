"""`Mixture` against the plain distribution, which lists every token."""

from collections import Counter
from itertools import cycle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_markov.ngram.mixture import Mixture, Unigrams
from tui_markov.ngram.sampler import Sampler

SIZE = 30
samplers = st.builds(
    Sampler,
    st.sampled_from([1, 0, 0.01, 0.6, 3]),
    st.sampled_from([0, 1, 4, 17, 99]),
    st.sampled_from([1, 0, 0.5, 0.93]),
)


def both(seed, sampler):
    rng = np.random.default_rng(seed)
    counts = rng.choice([1, 1, 1, 2, 2, 5, 9], SIZE)
    unigrams = Unigrams(counts / counts.sum())
    followers = np.flatnonzero(rng.random(SIZE) < rng.choice([0, 0.2, 1]))
    plain = 0.4 * unigrams.probabilities
    plain[followers] += rng.choice([0.0311, 0.0713], len(followers))
    ids = unigrams.ids
    mixture = Mixture(unigrams, followers, plain[followers], 0.4, sampler)
    return mixture, sampler.distribution(ids, ids, plain[ids])


@given(st.integers(0, 10_000), samplers)
def test_each_token_has_its_place_and_probability(seed, sampler):
    mixture, plain = both(seed, sampler)
    ids, before, after = mixture.at(np.arange(SIZE))
    assert ids.tolist() == plain.ids.tolist()
    assert (before, after) == (pytest.approx(plain.before), pytest.approx(plain.after))
    assert [mixture.place_of(token) for token in ids] == list(range(SIZE))


@pytest.mark.parametrize("sampler", [Sampler(0.6), Sampler(2, top_k=20), Sampler(top_p=0.9)])
def test_draws_follow_the_probabilities(sampler):
    mixture, plain = both(5, sampler)
    uniform = cycle(np.random.default_rng(1).random(4000).tolist()).__next__
    drawn = Counter(mixture.draw(uniform) for _ in range(2000))
    assert set(drawn) <= set(plain.ids[plain.after > 0])
    assert [drawn[token] / 2000 for token in plain.ids] == pytest.approx(plain.after, abs=0.025)
