"""A reply is indexed and sliced as a list is."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_markov import MarkovError, Model
from tui_markov.corpus import Corpus
from tui_markov.redaction.lines import Lines

MODEL = Model.from_text("a b c a c b b a d")
SIZE = 20  # more than one block of a walk
bounds = st.none() | st.integers(-2 * SIZE, 2 * SIZE) | st.sampled_from([-(10**30), 10**30])


def say(size=SIZE):
    return MODEL.say(order=1, sentences=0, max_tokens=size, max_copy=0, seed=1)


def texts(tokens):
    return [token.text for token in tokens]


@pytest.mark.parametrize("number", [0, 17, SIZE - 1, -1, -SIZE, np.int64(3)])
def test_an_index_counts_from_either_end(number):
    reply = say()
    assert reply[number].text == texts(reply)[number]
    assert reply.branch(number, reply[number].candidates()[0])[number % SIZE].probability


@pytest.mark.parametrize("number", [SIZE, SIZE + 1, -SIZE - 1, -2 * SIZE, 10**30])
@pytest.mark.parametrize("is_read", [False, True])
def test_an_index_out_of_range_is_an_error(number, is_read):
    reply, candidate = say(), say()[0].candidates()[0]
    assert not is_read or reply[-1]
    with pytest.raises(IndexError):
        reply[number]
    with pytest.raises(IndexError):
        reply.branch(number, candidate)


@given(bounds, bounds, st.sampled_from([None, 1, 3, -1, -2]), st.integers(0, SIZE - 1))
def test_a_slice_is_that_of_the_list_of_tokens(start, stop, step, read):
    reply = say()
    assert reply[read]
    assert texts(reply[start:stop:step]) == texts(reply)[start:stop:step]
    assert stop is None or texts(reply.cut(stop)) == texts(reply)[:stop]


def test_a_slice_draws_no_more_than_it_needs():
    reply = say(10_000_000)
    assert len(reply[5:30]) == 25
    assert sum(map(len, reply._generated._blocks)) < 100


@pytest.mark.parametrize("key", ["0", 1.0, None, slice("a")])
def test_other_keys_are_a_type_error(key):
    with pytest.raises(TypeError):
        say()[key]


def test_a_negative_number_of_candidates_is_refused():
    with pytest.raises(MarkovError, match="0 or more"):
        say()[0].candidates(-1)


def test_the_lines_of_a_corpus_count_from_either_end():
    lines = Lines(Corpus.of(["a\nb", "c"], title="", kind="prose", format="text").data)
    assert [lines[number] for number in range(-3, 3)] == [*"abcabc"]
    with pytest.raises(IndexError):
        lines[-4]
