"""The index and the samplers against counting by hand."""

import random
from collections import Counter, defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_markov import Model
from tui_markov.index import sorting
from tui_markov.progress import silent

words = st.sampled_from(["a", "b", "c", "d"])
corpora = st.lists(st.lists(words, min_size=1, max_size=12), min_size=1, max_size=6)
orders = st.sampled_from([0, 1, 2, 3, 5, 32])
seeds = st.integers(0, 1000)


def learn(lines):
    stream = ["\n", *(token for line in lines for token in [*line, "\n"])]
    return Model.from_text("\n".join(map(" ".join, lines)), format="lines"), stream


def followers(stream, context):
    size = len(context)
    places = range(max(size, 1), len(stream))
    return Counter(stream[at] for at in places if stream[at - size : at] == context)


def backoff(stream, history, order):
    for length in range(min(order, len(history)), -1, -1):
        if counts := followers(stream, history[len(history) - length :]):
            return length, counts
    raise AssertionError


def shares(counts):
    return {token: count / sum(counts.values()) for token, count in counts.items()}


@pytest.mark.parametrize("block", [4, 1 << 16])
@pytest.mark.parametrize("kinds", [1, 2, 5, 70_000])
def test_contexts_are_sorted_with_their_shared_lengths(monkeypatch, block, kinds):
    monkeypatch.setattr(sorting, "_BLOCK", block)
    rng = random.Random(kinds)
    phrase = [rng.randrange(kinds) for _ in range(50)]
    ids = [t for _ in range(12) for t in [*phrase[rng.randrange(20) :], rng.randrange(kinds)]]
    positions, shared = sorting.sort_contexts(np.array(ids, np.int32), silent)
    contexts = [ids[: at + 1][::-1][: sorting.DEPTH] for at in positions]
    assert sorted(positions) == list(range(len(ids)))
    assert contexts == sorted(contexts)
    for before, this, length in zip([[], *contexts], contexts, shared.tolist(), strict=False):
        assert before[:length] == this[:length]
        assert length == sorting.DEPTH or before[length : length + 1] != this[length : length + 1]


@given(corpora, orders)
def test_the_table_is_every_count(lines, order):
    model, stream = learn(lines)
    expected = defaultdict(Counter)
    for at in range(max(order, 1), len(stream)):
        expected[" ".join(stream[at - order : at])][stream[at]] += 1
    assert model.table(order=order) == expected


@given(corpora, st.lists(words | st.just("unknown"), max_size=6), orders)
def test_next_tokens_takes_the_longest_known_context(lines, context, order):
    model, stream = learn(lines)
    _, counts = backoff(stream, context or ["\n"], order)
    assert model.next_tokens(" ".join(context), order=order) == pytest.approx(shares(counts))


@given(corpora, orders, seeds)
def test_each_token_reports_its_true_order_probability_and_ladder(lines, order, seed):
    model, stream = learn(lines)
    history = ["\n"]
    for token in model.say(order=order, seed=seed, sentences=0, max_tokens=25, max_copy=0):
        length, counts = backoff(stream, history, order)
        assert token.order == length
        assert token.probability == pytest.approx(shares(counts)[token.word])
        assert {c.token: c.count for c in token.candidates()} == counts
        for rung in token.ladder():
            context = history[len(history) - rung.order :]
            assert rung.count == followers(stream, context).total()
            assert rung.used == (rung.order == length)
        history.append(token.word)


@given(corpora, st.integers(1, 4), seeds)
def test_a_long_walk_never_leaves_the_longest_context(lines, order, seed):
    model, stream = learn(lines)
    reply = model.say(order=order, seed=seed, sentences=0, max_tokens=400, max_copy=0)
    history = ["\n", *(token.word for token in reply)]
    assert len(history) == 401
    for at in range(300, 401):
        assert history[at] in backoff(stream, history[:at], order)[1]


SKEWED = "\n".join(
    f"x {word}" for word, n in zip("abcd", (10, 6, 3, 1), strict=True) for _ in range(n)
)
SAMPLERS = [
    ({}, {"a": 10, "b": 6, "c": 3, "d": 1}),
    ({"temperature": 0.5}, {"a": 100, "b": 36, "c": 9, "d": 1}),
    ({"temperature": 2}, {"a": 10**0.5, "b": 6**0.5, "c": 3**0.5, "d": 1}),
    ({"temperature": 0}, {"a": 1}),
    ({"temperature": 0.001}, {"a": 1}),
    ({"top_k": 2}, {"a": 10, "b": 6}),
    ({"top_p": 0.8}, {"a": 10, "b": 6}),
    ({"top_p": 0.81}, {"a": 10, "b": 6, "c": 3}),
    ({"top_p": 0}, {"a": 1}),
    ({"temperature": 0.5, "top_k": 3, "top_p": 0.9}, {"a": 100, "b": 36}),
]


@pytest.mark.parametrize(("settings", "weights"), SAMPLERS)
def test_draws_follow_the_samplers_distribution(settings, weights):
    model, expected = Model.from_text(SKEWED, format="lines"), shares(weights)
    distribution = model.next_tokens("x", order=1, **settings)
    assert {t: p for t, p in distribution.items() if p > 1e-9} == pytest.approx(expected)
    text = model.say(order=1, sentences=0, max_tokens=15_000, max_copy=0, seed=1, **settings).text
    assert shares(Counter(text.split()[1::2])) == pytest.approx(expected, abs=0.025)


@pytest.mark.parametrize(("settings", "weights"), SAMPLERS)
def test_many_streams_at_once_follow_it_too(settings, weights):
    model = Model.from_text(SKEWED, format="lines")
    backoff = model._predictor(model._settings({"order": 1, **settings}))
    ends = backoff.draw_occurrences(np.full(20_000, 1), np.random.default_rng(1).random(20_000))
    drawn = Counter(backoff.index.vocabulary.tokens[t] for t in backoff.index.ids[ends + 1])
    assert shares(drawn) == pytest.approx(shares(weights), abs=0.015)


def test_a_blend_mixes_probabilities_and_not_counts():
    big = Model.from_text("x a\n" * 900 + "y c\n", format="lines", title="big")
    small = Model.from_text("x b\nx b\nx a\nx b", format="lines", title="small")
    blend = Model.blend({big: 1, small: 3})
    assert blend.next_tokens("x", order=1) == pytest.approx({"a": 7 / 16, "b": 9 / 16})
    assert blend.next_tokens("y", order=1) == pytest.approx({"c": 1})
    drawn = Counter(
        blend.say(order=1, sentences=0, max_tokens=9000, max_copy=0, seed=1).text.split()
    )
    assert drawn["b"] / drawn["x"] == pytest.approx(9 / 16, abs=0.03)


@given(corpora, st.integers(1, 3), seeds)
def test_the_longest_copy_is_the_longest_shared_run(lines, order, seed):
    model, stream = learn(lines)
    reply = model.say(order=order, seed=seed, sentences=0, max_tokens=20, max_copy=3)
    said = [token.word for token in reply]
    runs = (said[start:stop] for stop in range(21) for start in range(stop))
    copied = [len(run) - run.count("\n") for run in runs if followers(stream, run)]
    assert reply.longest_copy == max(copied)
