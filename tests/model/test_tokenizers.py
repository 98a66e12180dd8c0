import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_markov import MarkovError, tokenize
from tui_markov.index import encoding
from tui_markov.index.tokenizers import TOKENIZERS
from tui_markov.settings import SETTINGS
from tui_markov.text import printable

texts = st.text().map(printable)
FAMILY, THUMB, FLAG = "👨‍👩‍👧", "👍🏽", "🇫🇷"


@given(texts | st.text(" \n\t\xa0\u2003\u3000aé€"))
def test_words_are_what_split_gives(text):
    assert tokenize(text) == text.split()


@given(texts, st.sampled_from(["symbol", "char"]))
def test_symbols_and_characters_lose_nothing(text, tokens):
    assert "".join(tokenize(text, tokens)) == text


@given(st.text("aZ9é_ \t\n.("))
def test_symbols_follow_their_definition(text):
    assert tokenize(text, "symbol") == re.findall(r"[^\W_]+|\n[ \t]*|.", text)


@pytest.mark.parametrize("tokens", ["symbol", "char"])
def test_joined_emoji_stay_whole(tokens):
    pieces = [FAMILY, THUMB, FLAG, FLAG, "❤️", " ", "e\u0301"]
    assert tokenize("".join(pieces), tokens) == pieces


@pytest.mark.parametrize("tokens", ["word", "symbol", "char"])
@given(
    st.lists(
        st.sampled_from(["a", " ", "\n  ", "extraordinar", "y", "é", "猫。", "да"]), min_size=1
    )
)
def test_ids_spell_the_text_wherever_blocks_are_cut(tokens, pieces):
    text = f"\0{''.join(pieces)}\0"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(encoding, "_BLOCK_BYTES", 3)
        ids, _, vocabulary = encoding.encode(
            np.frombuffer(text.encode(), np.uint8), TOKENIZERS[tokens]
        )
    spellings = ["\0", *vocabulary.tokens[1:]]
    assert [spellings[token] for token in ids] == tokenize(text, tokens)
    assert len(set(spellings)) == len(spellings)


def test_long_words_that_differ_in_one_letter_are_different_tokens():
    words = [f"{'x' * before}{n}{'y' * 9}" for before in range(20) for n in range(500)]
    data = np.frombuffer(f"\0{' '.join(words * 2)}\0".encode(), np.uint8)
    assert encoding.encode(data, TOKENIZERS["word"])[2].tokens[1:] == words


def test_every_choice_of_the_setting_has_a_tokenizer():
    assert tuple(TOKENIZERS) == SETTINGS["tokens"].choices


def test_an_unknown_tokenizer_is_named():
    with pytest.raises(MarkovError, match="Did you mean 'word'"):
        tokenize("a", "words")
