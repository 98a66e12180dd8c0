"""Unseeded sentences come from a batch that is kept between calls. No caller can tell."""

from random import Random

import pytest

from tui_markov import Model
from tui_markov.replies import sentences

WORDS = [["The cat", "A dog", "My hen"], ["saw", "met", "fed"], ["one", "that"], ["goat", "cow"]]
WORDS += [["in the", "by the"], ["barn.", "field.", "old well."]]


@pytest.fixture
def model():
    rng = Random(0)
    return Model.from_text(" ".join(rng.choice(column) for _ in range(25) for column in WORDS))


def test_a_loop_draws_few_batches(model, monkeypatch):
    batches, draw = [], sentences.draw_sentences
    monkeypatch.setattr(sentences, "draw_sentences", lambda *a: batches.append(a) or draw(*a))
    texts = [model.sentences(1, max_copy=0)[0] for _ in range(100)]
    assert len(set(texts)) > 30
    assert len(batches) < 20


def test_a_seed_repeats_whatever_came_before(model):
    first = model.sentences(3, seed=1)
    for _ in range(3):
        model.sentences(1)
    assert model.sentences(3, seed=1) == first
    (reply,) = model.say_many("", 1)
    assert model.sentences(1, seed=reply.seed) == [reply.text]


def test_each_call_keeps_to_its_own_settings(model):
    for _ in range(10):
        assert "cat" in model.sentences(1, max_copy=0, contains="cat")[0]
        assert "cat" not in model.sentences(1, max_copy=0, ban="cat")[0]
        assert len(set(model.sentences(10, max_copy=0))) == 10


def test_the_next_sentences_use_what_was_just_learned(model):
    for _ in range(3):
        model.sentences(1, max_copy=0)
    for _ in range(3):
        model.learn(" ".join(["Zebras met one cow in the barn."] * 300))
    assert any("Zebras" in model.sentences(1, max_copy=0)[0] for _ in range(15))
