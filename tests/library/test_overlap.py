"""Appending an export adds each message once, and loses none that was really said again."""

from random import Random

import pytest

from tui_markov.corpus import Corpus, Speaker
from tui_markov.library.overlap import merged


def chat(texts, speaker="Ada", title="chat", kind="chat"):
    return Corpus.of(list(texts), title=title, kind=kind, format="csv", speakers=[Speaker(speaker)])


def letters(corpus):
    return "".join(passage.text for passage in corpus)


@pytest.mark.parametrize(
    ("stored", "export", "whole"),
    [
        pytest.param("abcd", "abcdef", "abcdef", id="newer"),
        pytest.param("a", "ab", "ab", id="newer than one message"),
        pytest.param("abcd", "abcd", "abcd", id="the same"),
        pytest.param("abcdef", "abc", "abcdef", id="older"),
        pytest.param("cdef", "abcdef", "abcdef", id="reaching further back"),
        pytest.param("abcdef", "efghij", "abcdefghij", id="only the latest"),
        pytest.param("abcd", "abcdabcd", "abcdabcd", id="all said again"),
        pytest.param("aaa", "aaaaa", "aaaaa", id="one word throughout"),
        pytest.param("abcde", "abdefg", "abcdefg", id="one deleted"),
        pytest.param("abcde", "abXdefg", "abXcdefg", id="one edited"),
        pytest.param("abcdo", "oefgh", "abcdooefgh", id="ok ends one and starts the next"),
        pytest.param("abcdefgh", "stcdeuvw", "abcdefghstcdeuvw", id="a daily ritual"),
        pytest.param("abcdefghijkl", "ijklmijkl", "abcdefghijklmijkl", id="said again at once"),
    ],
)
def test_each_letter_is_a_message(stored, export, whole):
    assert letters(merged(chat(stored), chat(export))) == whole


def test_one_long_message_is_an_overlap():
    long = "See you at the station at six"
    assert len(merged(chat(["a", "b", long]), chat([long, "c", "d"]))) == 5


def test_a_contact_may_have_been_renamed_but_a_few_words_of_others_are_new():
    assert letters(merged(chat("abcdefgh"), chat("abcdefghi", "Mum"))) == "abcdefghi"
    assert letters(merged(chat("abc"), chat("abc", "Bo"))) == "abcabc"


def test_a_corpus_may_hold_several_chats():
    both = merged(chat("abc"), chat("stuvwxyz", title="work"))
    for export in ("abcdefg", "abcdefgh", "abcdefghi"):
        both = merged(both, chat(export))
    assert letters(both) == "abcdefghistuvwxyz"


def test_what_is_not_a_chat_is_appended_whole():
    assert letters(merged(chat("abc", kind="lines"), chat("abc", kind="lines"))) == "abcabc"


@pytest.mark.parametrize("seed", range(10))
def test_a_repetitive_chat_is_put_together_exactly(seed):
    rng = Random(seed)
    said = [rng.choice("ooooklmnpqrstuvw") for _ in range(1500)]
    whole = chat(said[:500])
    for start, stop in [(0, 700), (650, 1000), (1000, 1200), (100, 1500)]:
        whole = merged(whole, chat(said[start:stop]))
        assert letters(whole) == "".join(said[:stop])
