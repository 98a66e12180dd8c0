"""Cut UTF-8 bytes into `word`, `symbol` or `char` tokens. Corpus and prompt both come here."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import starmap

import numpy as np

from tui_markov.corpus import Corpus
from tui_markov.index.arrays import Bools, Bytes, Ints, expand
from tui_markov.index.characters import Character, categories_of, codes_at
from tui_markov.settings import setting

# Before a line break, before a space that is not indentation, or before a CJK comma or full stop.
_NOT_IN_A_TOKEN = re.compile(rb"[\0\n]|(?<=[!-~]) |(?<=[\xd0-\xdf][\x80-\xbf]) |\xe3\x80[\x81\x82]")


@dataclass(frozen=True, eq=False)
class Tokenizer:
    """One way of cutting text, and everything that depends on it."""

    name: str
    """Its value of the `tokens` setting."""
    spans: Callable[[Bytes], tuple[Ints, Ints]]
    """Gives the byte offsets at which each token starts and stops. A boundary is a token."""
    usual_order: int
    least_order: int
    """The shortest context worth backing off to. With less, the next word is random."""
    compared_orders: range = range(13)
    """The orders at which a text is scored by default."""
    safe_cut: re.Pattern[bytes] = _NOT_IN_A_TOKEN
    """Matches where a long text can be cut into blocks without cutting a token."""
    keeps_spaces: bool = True
    """White space makes tokens too. Otherwise each token is a whole word."""
    splits_words: bool = False
    """Each letter is a token."""

    @property
    def gap(self) -> str:
        """What is written between two tokens."""
        return "" if self.keeps_spaces else " "

    def split(self, text: str) -> list[str]:
        data = text.encode(errors="surrogatepass")
        starts, stops = self.spans(np.frombuffer(data, np.uint8))
        slices = starmap(slice, zip(starts.tolist(), stops.tolist(), strict=True))
        return [data[piece].decode(errors="surrogatepass") for piece in slices]

    def order_for(self, corpus: Corpus) -> int:
        """The default order."""
        return (self.splits_words and corpus.traits.char_order) or self.usual_order


def tokenizer_named(name: str | None) -> Tokenizer | None:
    """Check a value of the `tokens` setting. None leaves the choice to the corpus."""
    return TOKENIZERS.get(setting("tokens").check(name))


def default_tokenizer(corpus: Corpus) -> Tokenizer:
    tokenizer = TOKENIZERS[corpus.traits.tokenizer]
    return tokenizer if tokenizer.keeps_spaces or corpus.spaced else CHAR


def tokenize(text: str, tokens: str = "word") -> list[str]:
    """Cut a text into tokens.

    >>> tokenize("Hello, World!")
    ['Hello,', 'World!']
    >>> tokenize("Hello, World!", "symbol")
    ['Hello', ',', ' ', 'World', '!']
    """
    return (tokenizer_named(tokens) or WORD).split(text)


def _character_spans(data: Bytes, *, joins_symbols: bool = False) -> tuple[Ints, Ints]:
    text = data.tobytes().decode(errors="surrogatepass")
    categories = categories_of(np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4"))
    joined = _joins_cluster(categories)
    if joins_symbols:
        joined |= _joins_symbol(categories)
    opens = data & 0xC0 != 0x80
    opens[opens] = ~joined
    edges = np.flatnonzero(np.append(opens, True))
    return edges[:-1], edges[1:]


def _word_spans(data: Bytes) -> tuple[Ints, Ints]:
    padded = np.zeros(len(data) + 2, np.bool_)
    in_word = padded[1:-1]
    np.greater(data, ord(" "), out=in_word)
    if len(maybe_space := np.flatnonzero((data == 0xC2) | (data - np.uint8(0xE1) < 3))):
        codes, widths = codes_at(data, maybe_space)
        is_space = categories_of(codes) == Character.SPACE
        in_word[expand(maybe_space[is_space], widths[is_space])] = False
    boundary = data == 0
    starts = np.flatnonzero((in_word > padded[:-2]) | boundary)
    stops = np.flatnonzero((in_word > padded[2:]) | boundary) + 1
    return starts, stops


def _joins_cluster(categories: Bytes) -> Bools:
    """Which characters belong to the grapheme cluster of the character before them."""
    before, this = categories[:-1], categories[1:]
    joined = np.zeros(len(categories), np.bool_)
    attaches = (this >= Character.JOINER) & (this <= Character.ACCENT)
    attaches |= (before == Character.JOINER) & (this == Character.OTHER)
    joined[1:] = attaches & (before > Character.SPACE)
    flag_half = categories == Character.FLAG_HALF
    if flag_half.any():
        joined |= flag_half & ((np.arange(len(categories)) - _last(~flag_half)) % 2 == 0)
    return joined


def _joins_symbol(categories: Bytes) -> Bools:
    """Which characters continue a run of letters and digits, or an indentation."""
    letter, space = categories >= Character.ACCENT, categories == Character.SPACE
    joined: Bools = space & (categories.take(_last(~space), mode="clip") == Character.LINE_BREAK)
    joined[1:] |= letter[1:] & letter[:-1]
    return joined


def _last(marked: Bools) -> Ints:
    """For each place, the latest marked place up to it, or -1."""
    return np.maximum.accumulate(np.where(marked, np.arange(len(marked), dtype=np.int32), -1))


WORD = Tokenizer(
    "word",
    _word_spans,
    usual_order=2,
    least_order=1,
    compared_orders=range(7),
    safe_cut=re.compile(rb"[\0\n ]"),
    keeps_spaces=False,
)
SYMBOL = Tokenizer(
    "symbol", partial(_character_spans, joins_symbols=True), usual_order=5, least_order=2
)
CHAR = Tokenizer("char", _character_spans, usual_order=6, least_order=3, splits_words=True)
TOKENIZERS = {tokenizer.name: tokenizer for tokenizer in (WORD, SYMBOL, CHAR)}
