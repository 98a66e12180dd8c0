"""Decode and classify the characters at many offsets of UTF-8 bytes at once."""

import unicodedata
from enum import IntEnum

import numpy as np

from tui_markov.index.arrays import Bools, Bytes, Ints


class Character(IntEnum):
    """The categories of character. Other modules compare them with `<`, so their order matters."""

    BOUNDARY = 1
    LINE_BREAK = 2
    SPACE = 3
    OTHER = 4
    FLAG_HALF = 5
    JOINER = 6
    MODIFIER = 7  # a skin tone, a variation selector and the like
    ACCENT = 8
    LOWER_CASE = 9
    LETTER = 10  # any other letter, or a digit


_categories = np.zeros(0x110000, np.uint8)  # by code point; 0 until a text has used it


def categories_of(codes: Ints) -> Bytes:
    """The `Character` of each code point."""
    categories = _categories.take(codes)
    if categories.all():
        return categories
    for code in np.flatnonzero(np.bincount(codes[categories == 0])).tolist():
        _categories[code] = _classify(chr(code))
    return _categories.take(codes)


def codes_at(data: Bytes, offsets: Ints) -> tuple[Ints, Ints]:
    """The code point that starts at each offset, and its width in bytes."""
    codes = data.take(offsets, mode="clip").astype(np.int32)
    widths = 1 + (codes >= 0xC0).astype(np.int32) + (codes >= 0xE0) + (codes >= 0xF0)
    wide = np.flatnonzero(widths > 1)
    codes[wide] &= 0x7F >> widths[wide]
    for byte in (1, 2, 3):
        wide = wide[widths[wide] > byte]
        codes[wide] = codes[wide] << 6 | data.take(offsets[wide] + byte, mode="clip") & 0x3F
    return codes, widths


def among(codes: Ints, characters: str) -> Bools:
    wanted = [ord(character) for character in characters]
    table = np.zeros(max(wanted) + 2, np.bool_)
    table[wanted] = True
    return table.take(codes, mode="clip")


def _classify(character: str) -> Character:
    code = ord(character)
    special = {0: Character.BOUNDARY, 10: Character.LINE_BREAK, 0x200D: Character.JOINER}
    if code in special:
        return special[code]
    if character.isspace():
        return Character.SPACE
    if character.isalnum():
        return Character.LOWER_CASE if character.islower() else Character.LETTER
    if 0x1F1E6 <= code <= 0x1F1FF:
        return Character.FLAG_HALF
    skin_tone, tag = 0x1F3FB <= code <= 0x1F3FF, 0xE0020 <= code <= 0xE007F
    if skin_tone or tag or code in (0xFE0E, 0xFE0F, 0x20E3):
        return Character.MODIFIER
    return Character.ACCENT if unicodedata.category(character)[0] == "M" else Character.OTHER
