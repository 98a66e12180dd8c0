"""The last few turns with their names, as text to paste or as a picture."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING
from unicodedata import category

from tui_markov.errors import MarkovError
from tui_markov.history import Exchange, Message, messages
from tui_markov.history.export import write_new
from tui_markov.text import UNSPACED, one_line, printable

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

USUAL_MESSAGES = 6
_MOST_LINES = 400
_FONTS = (
    *("DejaVuSans.ttf", "Helvetica.ttc", "segoeui.ttf", "NotoSans-Regular.ttf", "arial.ttf"),
    *("Arial Unicode.ttf", "NotoSansCJK-Regular.ttc", "msyh.ttc", "YuGothM.ttc", "malgun.ttf"),
)
"""Pillow looks for each in the system's folders."""
_SIZE, _LINE_HEIGHT, _WIDTH, _MARGIN = 30, 44, 1080, 54
_PAPER, _INK, _MUTED, _USER = "#14161f", "#d9deed", "#6b7394", "#f0a868"
_SPEAKERS = ("#7aa2f7", "#8ccf8a", "#f27a8a", "#b4a4f4", "#5fc8c8", "#e0c070")
_WORD = re.compile(rf" *+(?:[^\s{UNSPACED}]{{1,30}}+|\S)")


def latest(exchanges: Sequence[Exchange], count: int) -> list[Message]:
    said = [message for message in messages(exchanges) if message.role != "note"]
    return said[-max(count, 1) :]


def save_picture(shown: Sequence[Message], title: str, typed: str) -> Path:
    """`typed` is a path, or `picture` for a file in the current folder. This blocks."""
    typed = "" if typed.lower() == "picture" else typed
    if not (typed.lower().endswith(".png") or os.path.isdir(os.path.expanduser(typed or "."))):  # noqa: PTH111, PTH112
        raise MarkovError("Give /share a number, `picture`, a folder, or a path that ends in .png.")
    return write_new(typed, title, ".png", _picture(shown))


def as_text(shown: Sequence[Message]) -> str:
    return "\n".join(f"{one_line(each.speaker)}: {printable(each.text)}" for each in shown)


def _picture(shown: Sequence[Message]) -> bytes:
    """A PNG. Emoji that the font lacks are left out."""
    from PIL import Image, ImageDraw

    font, missing = _font_for(set(as_text(shown)))
    others = list(dict.fromkeys(each.speaker for each in shown if each.role != "user"))
    rows: list[tuple[str, str, str]] = []  # a line, its colour, and that of the bar beside it
    for each in shown:
        colour = (
            _USER if each.role == "user" else _SPEAKERS[others.index(each.speaker) % len(_SPEAKERS)]
        )
        rows.append((one_line(each.speaker.translate(missing)), colour, colour))
        text = printable(each.text).translate(missing).expandtabs(4)
        rows += [(line, _INK, colour) for line in _wrapped(text, font.getlength)]
        rows.append(("", _INK, _PAPER))
    if len(rows) > _MOST_LINES:
        raise MarkovError("That is too long for a picture. Try /share 2 picture.")
    picture = Image.new("RGB", (_WIDTH, 2 * _MARGIN + len(rows) * _LINE_HEIGHT), _PAPER)
    draw = ImageDraw.Draw(picture)
    for number, (line, colour, bar) in enumerate(rows):
        top = _MARGIN + number * _LINE_HEIGHT
        draw.rectangle((_MARGIN, top, _MARGIN + 4, top + _LINE_HEIGHT), bar)
        draw.text((_MARGIN + 26, top + _LINE_HEIGHT / 2), line, colour, font, "lm")
    draw.text((_WIDTH - _MARGIN, picture.height - _MARGIN), "tui-markov", _MUTED, font, "rm")
    picture.save(png := BytesIO(), "PNG")
    return png.getvalue()


def _font_for(characters: set[str]) -> tuple["FreeTypeFont", dict[int, None]]:
    """The first font that has every letter, and a table that drops the symbols that it lacks."""
    for font in _installed_fonts():
        blank = bytes(font.getmask("\U0010fffd"))
        lacking = {c for c in characters if not c.isspace() and bytes(font.getmask(c)) == blank}
        if not (letters := [c for c in lacking if category(c)[0] == "L"]):
            return font, dict.fromkeys(map(ord, lacking))
    raise MarkovError(f"No font here can draw {min(letters)!r}. /share alone copies the text.")


def _installed_fonts() -> Iterator["FreeTypeFont"]:
    from PIL import ImageFont

    for name in _FONTS:
        with suppress(OSError):
            yield ImageFont.truetype(name, _SIZE)
    if isinstance(built_in := ImageFont.load_default(_SIZE), ImageFont.FreeTypeFont):
        yield built_in


def _wrapped(text: str, width_of: Callable[[str], float]) -> Iterator[str]:
    for paragraph in text.split("\n")[:_MOST_LINES]:
        line = ""
        for word in _WORD.findall(paragraph[: 100 * _MOST_LINES]):
            if line and width_of(line + word) > _WIDTH - 2 * _MARGIN - 26:
                yield line
                line, word = "", word.lstrip()
            line += word
        yield line
