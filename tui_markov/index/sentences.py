"""Where sentences end, found for a whole corpus at once. In code, a line is a sentence.

Sgt. Pike left the U.S. at 5 p.m.| Then it rained.| "Oh!" said Ada.|
"""

from functools import cache
from itertools import count

import numpy as np

from tui_markov.corpus import Corpus
from tui_markov.index.arrays import Bools, Bytes, Ints, where
from tui_markov.index.characters import Character, among, categories_of, codes_at

_UNSPACED_TERMINATORS = "。！？｡"
TERMINATORS = ".!?…؟।" + _UNSPACED_TERMINATORS
CLOSERS = "\"')]’”»«“」』）"

# Abbreviations, by whether they can end a sentence. Others with a dot inside sometimes can.
_NEVER_LAST = (
    "Mr Mrs Ms Mx Dr Drs Mme Mlle Messrs Prof Rev Revd Fr Hon Gov Sen Rep Pres Supt Insp Det Capt "
    "Cpt Col Gen Lt Lieut Sgt Cpl Pvt Maj Adm Cmdr Brig Mt Ft Sra Srta Hr MR MRS DR ST mr mrs dr "
    "v vs viz cf e.g i.e E.g I.e z.B d.h bzw P.S"
)
_SOMETIMES_LAST = (
    "St st Sr Jr Esq Inc Ltd Co co Corp Bros Dept dept Univ Assn Ave Blvd Rd etc usw al approx ca "
    "Jan Feb Apr Aug Sep Sept Oct Nov Dec Vol vol vols pp ft lb lbs oz hr hrs yr yrs "
    "A B C D E F G H J K L M N O P Q R S T U V W X Y Z"
)
_BEFORE_A_NUMBER = (
    "No no Nos Nr p c Fig fig Ch ch Chap chap Sec sec Art Eq Op Tel tel ext Mar Jun Jul"
)
_SENTENCE_OPENERS = (
    "I You He She It We They The A An This That These Those There Then But And So Yet Now If When "
    "What Who Why How Where In On At As After My Your His Her Its Our Their Do Did Is Was Are"
)
_WORD_BYTES = 7  # longer than any word in these lists


def sentence_ends(corpus: Corpus) -> Ints:
    """The byte offset after each full stop or the like, with the quotes that it closes."""
    data = corpus.data
    if corpus.traits.has_syntax:
        return np.flatnonzero((data[1:] == ord("\n")) & (data[:-1] > ord(" "))) + 1
    starts = where(data, _maybe_terminators)
    codes, widths = codes_at(data, starts)
    may_end = among(codes, TERMINATORS)
    starts, codes, ends = starts[may_end], codes[may_end], (starts + widths)[may_end]
    following, widths = codes_at(data, ends)
    while len(closed := np.flatnonzero(among(following, CLOSERS))):
        ends[closed] += widths[closed]
        following[closed], widths[closed] = codes_at(data, ends[closed])
    gap = categories_of(following) <= Character.SPACE
    next_starts = ends + widths
    next_codes = codes_at(data, next_starts)[0]
    runs_on = categories_of(next_codes) == Character.LOWER_CASE
    # "Oh! dear me" and "'Go.' he said" run on, but people do type "ok. see you".
    in_ellipsis = data[starts - 1 - (data[starts - 1] == ord(" "))] == ord(".")
    lone_dot = (codes == ord(".")) & (ends == starts + 1) & ~in_ellipsis
    runs_on[lone_dot] = _shortens(data, starts[lone_dot], next_starts[lone_dot])
    dot_follows = (next_codes == ord(".")) & (ends == starts + 1) & (codes == ord("."))
    spaced_end = gap & ~runs_on & ~dot_follows
    unspaced_end = among(codes, _UNSPACED_TERMINATORS) & ~among(following, TERMINATORS)
    found: Ints = ends[spaced_end | unspaced_end | (following == 0)]
    return found


def _maybe_terminators(block: Bytes) -> Bools:
    """Which bytes are `.`, `!` or `?`, or may start another script's full stop."""
    is_ascii = (block == ord(".")) | (block == ord("!")) | (block == ord("?"))
    wanted: Bools = is_ascii | (block == 0xD8) | (block >= 0xE0)
    return wanted


def _shortens(data: Bytes, dots: Ints, next_starts: Ints) -> Bools:
    """Which dots belong to an abbreviation or a list's number, and do not end the sentence."""
    words, sizes = _words(data, dots - 1, -1)
    # Words are read in ASCII. The "st" of "gäst" is not whole: a two-byte letter is before it.
    lead_bytes = data[dots - sizes - 2]
    whole = (lead_bytes < 0xC3) | (lead_bytes > 0xDF)
    dotted = (sizes > 2) & (data[dots - 2] == ord(".")) & (data[dots - 3] != ord("."))
    found: Bools = dotted | whole & _listed(words, _SOMETIMES_LAST, -1)
    found[found] = ~_listed(_words(data, next_starts[found], 1)[0], _SENTENCE_OPENERS, 1)
    found |= whole & _listed(words, _NEVER_LAST, -1)
    numbered = _is_digit(data.take(next_starts, mode="clip"))
    found[numbered] |= _listed(words[numbered], _BEFORE_A_NUMBER, -1)
    before_number = data[dots - 2 - _is_digit(data[dots - 2])]
    found |= _is_digit(data[dots - 1]) & (before_number <= ord("\n"))  # "12." starts a line
    return found


def _words(data: Bytes, offsets: Ints, step: int) -> tuple[Ints, Ints]:
    """The letters and dots at each offset, packed into an integer, and their count.

    They are read forwards if `step` is 1, and backwards if it is -1.
    """
    letters = data.take(offsets + step * np.arange(_WORD_BYTES)[:, None], mode="clip")
    in_word = ((letters | 0x20) - np.uint8(ord("a")) < 26) | (letters == ord("."))
    for place in range(1, _WORD_BYTES):
        in_word[place] &= in_word[place - 1]
    words = np.zeros((len(offsets), 8), np.uint8)
    words[:, :_WORD_BYTES] = (letters * in_word).T
    return words.view("<i8")[:, 0], in_word.sum(axis=0, dtype=np.uint8)


def _listed(words: Ints, listing: str, step: int) -> Bools:
    """Which of the numbers from `_words` spell a word of the listing."""
    table = _table_of(listing, step)
    found: Bools = table.take(words % len(table)) == words
    return found


@cache
def _table_of(listing: str, step: int) -> Ints:
    """Each word's number, at its remainder by the table's size. No two have the same remainder."""
    numbers = {int.from_bytes(word.encode()[::step], "little") for word in listing.split()}
    size = next(n for n in count(1001, 2) if len({each % n for each in numbers}) == len(numbers))
    table = np.full(size, -1)
    table[[each % size for each in numbers]] = list(numbers)
    return table


def _is_digit(values: Bytes) -> Bools:
    return (values >= ord("0")) & (values <= ord("9"))
