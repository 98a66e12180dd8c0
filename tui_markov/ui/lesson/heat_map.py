"""The table of which character follows which, with a shade for each chance."""

from bisect import bisect_left

from rich.cells import cell_len
from textual.content import Content

from tui_markov.conversation.lesson.views import HeatMap
from tui_markov.ui.inspector import figures
from tui_markov.ui.inspector.figures import DRAWN, muted
from tui_markov.ui.inspector.panes import HEADING
from tui_markov.ui.lesson import odds

_LIMITS = (1e-6, 0.02, 0.08, 0.25, 0.6)
"""The greatest chance of each shade but the last. Below the first are those a voice never says."""
_MARKS = " ·░▒▓█"
_SIDE = 15


def _square(chance: float, size: int, has_colour: bool) -> tuple[str, str]:
    if not has_colour:
        return _MARKS[bisect_left(_LIMITS, chance)] * size, ""
    if chance <= _LIMITS[0]:
        return " " * size, "on $foreground 4%"
    return " " * size, f"on $accent {min(8 + 110 * chance**0.6, 100):.0f}%"


def heat_map(figure: HeatMap, width: int, height: int, has_colour: bool) -> list[Content]:
    """In one piece if it is tall enough, and otherwise in two halves, side by side."""
    names = {character: figures.token_name(character) for character in figure.chances}
    rows, size = list(names), max(1, *map(cell_len, names.values()))
    room = max(height - 3, 2)
    halves = 1 if len(rows) <= room else 2
    if halves == 1 and len(rows) * 2 + 4 + _SIDE <= width:
        size = max(size, 2)
    across = ((width - _SIDE) // halves - size - 2) // size
    if halves == 2 and across < len(rows):  # There is room for only the rows near the chosen one.
        halves, across = 1, (width - _SIDE - size - 2) // size
        first = max(min(rows.index(figure.chosen) - room // 2, len(rows) - room), 0)
        rows = rows[first : first + room]
    columns = list(names)[: max(across, 1)]
    top = muted(" " * (size + 1) + "".join(figures.padded(names[c], size) for c in columns) + " ")

    def row(character: str) -> Content:
        is_chosen, chances = character == figure.chosen, figure.chances[character]
        label = f"{'▸' if is_chosen else ' '}{figures.padded(names[character], size)}"
        squares = (_square(chances.get(each, 0), size, has_colour) for each in columns)
        style = f"reverse {DRAWN}" if is_chosen else ""
        return Content.assemble((label, style), *squares, ("◂" if is_chosen else " ", DRAWN))

    down = -(-len(rows) // halves)
    lines = [Content().join([top] * halves)]
    lines += [Content().join(map(row, rows[n::down])) for n in range(down)]
    lines += [Content()] * (min(room + 1, 9) - len(lines))

    gap = 1 if halves == 2 else 3
    room_beside = min(width - lines[0].cell_length - gap, 46)
    side = [Content.styled(odds.after(figure.odds, room_beside), HEADING)]
    side += odds.bars(figure.odds, room_beside, max(min(len(lines) - 7, 10), 1))
    scale = (_square(chance, 2, has_colour) for chance in (0, 0.01, 0.05, 0.15, 0.4, 1))
    key = [Content.assemble(*scale), muted("never  often")]
    key += [muted("␣ is a space")] * (" " in names) + [muted("↵ ends a line")]
    key += [muted("↑↓ more rows")] * (len(rows) < len(names))
    side += [Content()] * (min(len(lines), 15) - len(side) - len(key)) + key

    label = "Rolled from this table:\N{NO-BREAK SPACE}", HEADING
    spare, babble = height - len(lines), odds.flow([label, (figure.babble, "")], width)
    below = [Content()] * (spare > 2) + babble[: max(spare - 1, 2)]
    side += [Content()] * (len(lines) - len(side))
    left = lines[0].cell_length + gap
    return [a.truncate(left, pad=True) + b for a, b in zip(lines, side, strict=False)] + below
