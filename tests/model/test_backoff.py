"""Each of `Backoff`'s ways of drawing against `plain_backoff`, on small random corpora."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_markov import Model
from tui_markov.ngram.backoff import Backoff, plain_backoff
from tui_markov.ngram.batch import draw_sentences
from tui_markov.ngram.copying import CopyGuard, is_new, is_plainly_copied
from tui_markov.ngram.sampler import Sampler

GRID = (np.arange(600) + 0.5) / 600
"""Evenly spaced in place of random numbers, so that the draws trace out the distribution."""


def random_lines(seed):
    """Few different words, so that most contexts have several followers."""
    rng = Random(seed)
    return [
        rng.choices("abcd", (4, 3, 2, 1), k=rng.randint(1, 15)) for _ in range(rng.randint(1, 5))
    ]


corpora = st.integers(0, 10_000).map(random_lines)
histories = st.lists(st.integers(0, 4), max_size=6)
orders = st.sampled_from([0, 1, 2, 3, 5, 32])
temperatures = st.sampled_from([1, 0.5, 2])


def learn(lines):
    return Model.from_text("\n".join(map(" ".join, lines)), format="lines")


def backoff_of(lines, order, temperature=1, history=()):
    """The predictor, its text as ids, and the history as ids of that text."""
    index = learn(lines)._index()
    recent = [token % len(index.vocabulary) for token in history]
    return Backoff(index, order, Sampler(temperature)), index.ids.tolist(), recent


def shares(counts, temperature=1):
    weights = {token: count ** (1 / temperature) for token, count in counts.items()}
    return {token: weight / sum(weights.values()) for token, weight in weights.items()}


def assert_drawn_from(text, positions, context, followers, temperature=1):
    assert all(text[at - len(context) : at] == context for at in positions)
    drawn = shares(Counter(text[at] for at in positions))
    # Each occurrence can gain or lose one point of the grid.
    error = followers.total() / len(GRID)
    expected = shares(followers, temperature)
    assert drawn.keys() <= expected.keys()
    assert {t: drawn.get(t, 0) for t in expected} == pytest.approx(expected, abs=error)


@given(corpora, orders, temperatures, histories)
def test_the_distribution(lines, order, temperature, history):
    backoff, text, recent = backoff_of(lines, order, temperature, history)
    _, followers = plain_backoff(text, recent, order)
    ids, counts, _, after = (column.tolist() for column in backoff.distribution(recent))
    assert dict(zip(ids, counts, strict=True)) == followers
    assert dict(zip(ids, after, strict=True)) == pytest.approx(shares(followers, temperature))


@given(corpora, orders, temperatures, histories)
def test_one_token(lines, order, temperature, history):
    backoff, text, recent = backoff_of(lines, order, temperature, history)
    context, followers = plain_backoff(text, recent, order)
    draws = [backoff.draw(recent, 1, uniform.item) for uniform in GRID]
    assert {length for _, length in draws} == {len(context)}
    assert_drawn_from(text, [at for (at,), _ in draws], context, followers, temperature)


@given(corpora, st.integers(0, 3), temperatures, st.sampled_from([0.9, 0.6, 0.3, 0]))
def test_a_run_is_the_tokens_that_single_draws_give(lines, order, temperature, uniform):
    backoff, text, _ = backoff_of(lines, order, temperature)
    recent = text[: min(order, len(text) - 1)]
    run, length = backoff.draw(recent, 30, lambda: uniform)
    assert len(run) == 30 or run[-1] == len(text) - 1 or length < order
    for position in run:
        context, followers = plain_backoff(text, recent, order)
        assert (len(context), text[position] in followers) == (length, True)
        assert backoff.draw(recent, 1, lambda: uniform) == ([position], length)
        recent.append(text[position])


def wordy_lines(seed):
    """Enough different words for some contexts to occur once, and others often."""
    rng = Random(seed)
    words = rng.choices("abcdefghijklmnop", [1 / n for n in range(1, 17)], k=150)
    return [words[start : start + 25] for start in range(0, len(words), 25)] + [words[:20]]


@given(st.integers(0, 10_000), st.integers(1, 3), st.integers(1, 9))
def test_a_guarded_run_has_no_copy_that_is_too_long(seed, order, max_copy):
    backoff, text, _ = backoff_of(wordy_lines(seed), order)
    guard, rng = CopyGuard(backoff.index, order, max_copy), Random(seed)
    copies = {tuple(text[at : at + max_copy + 1]) for at in range(len(text))}
    recent = text[1 : order + 1]
    for _ in range(30):
        checked, banned = guard.check(recent)
        run, _ = backoff.draw(recent, 50, rng.random, guard.room(recent, checked))
        for number, position in enumerate(run):
            recent.append(text[position])
            window = tuple(recent[-max_copy - 1 :])
            is_unguarded = banned is not None and number == 0  # the walk would redraw it
            assert is_unguarded or 0 in window or window not in copies


@given(st.integers(0, 10_000), st.integers(1, 3), st.sampled_from([4, 15]))
def test_a_sentence_that_is_plainly_copied_is_not_new(seed, order, max_copy):
    backoff, _, _ = backoff_of(wordy_lines(seed), order)
    index, batch = backoff.index, draw_sentences(backoff, 40, 60, np.random.default_rng(seed))
    copied = np.flatnonzero(is_plainly_copied(index, batch, max_copy))
    for number in copied:
        ids = index.ids[batch.take(np.array([number])).positions].tolist()
        assert not is_new(index, ids, [True] * len(ids), max_copy)
    assert len(copied) or max_copy > 4 or order < 3


@given(corpora, st.integers(0, 2), temperatures, st.data())
def test_many_sentences_at_once(lines, order, temperature, data):
    backoff, text, _ = backoff_of(lines, order, temperature)
    last = data.draw(st.integers(max(order - 1, 0), len(text) - 2))
    context, followers = plain_backoff(text, text[: last + 1], order)
    positions = backoff.draw_occurrences(np.full(len(GRID), last), GRID) + 1
    assert_drawn_from(text, positions.tolist(), context, followers, temperature)


@given(corpora, orders, histories, st.sets(st.integers(0, 4)))
def test_a_banned_token_backs_off_only_as_far_as_it_must(lines, order, history, banned):
    backoff, text, recent = backoff_of(lines, order, history=history)
    for shorter in range(min(order, len(recent)), -1, -1):
        context, followers = plain_backoff(text, recent, shorter)
        if allowed := Counter({t: n for t, n in followers.items() if t not in banned}):
            break
    draws = (backoff.draw_except(recent, np.array([*banned], int), 0, u.item) for u in GRID[5::10])
    drawn = {(text[at], length) for positions, length in draws for at in positions}
    assert drawn == {(token, len(context)) for token in allowed}


@given(corpora, corpora, st.integers(1, 9), st.sampled_from("abcd"))
def test_a_blend_weighs_the_parts_that_have_the_context(one, other, weight, word):
    parts = [([*one, [word]], 1), (other, weight)]
    expected = Counter()
    for lines, share in parts:
        text = ["\n", *(token for line in lines for token in [*line, "\n"])]
        context, followers = plain_backoff(text, [word], 1)
        expected.update({t: share * p for t, p in shares(followers).items()} if context else {})
    blend = Model.blend({learn(lines): share for lines, share in parts})
    assert blend.next_tokens(word, order=1) == pytest.approx(shares(expected))
