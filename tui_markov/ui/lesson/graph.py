"""Draw counts as a graph: place the words on a grid, and find a path for each arrow.

Arrows from one word may share their beginnings. Each has a head and a count of its own, and two
arrows meet only where one crosses straight over the other.
"""

import heapq
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, pairwise, product
from random import Random
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content

from tui_markov.conversation.lesson.views import END
from tui_markov.ui.inspector import figures
from tui_markov.ui.themes import MUTED

Cell = tuple[int, int]
Arrow = tuple[str, str]

_START, _STOP = " start", " end"  # No word holds a space.
_LEFT, _RIGHT, _UP, _DOWN = (-1, 0), (1, 0), (0, -1), (0, 1)
_HEADS = {_LEFT: "◀", _RIGHT: "▶", _UP: "▲", _DOWN: "▼"}
_SIDES = {_LEFT: 1, _RIGHT: 2, _UP: 4, _DOWN: 8}
_THIN, _THICK = " ───│┘└┴│┐┌┬│┤├┼", " ━━━┃┛┗┻┃┓┏┳┃┫┣╋"
"""By the sum of the sides that a line leaves a cell through."""
_LONGEST_NAME, _LEAST_GAP, _WIDEST_COLUMN = 10, 6, 20
_BEND, _CROSSING = 3, 6
_SWAPS, _TRIES = 2500, 6
_MOST_ARROWS, _MOST_CROSSINGS = 36, 3
_WORDS_IN_A_PART, _ARROWS_IN_A_PART = 12, 16


class GraphLayout(NamedTuple):
    """Where the words and the arrows go."""

    boxes: dict[str, list[Cell]]
    paths: dict[Arrow, list[Cell]]
    """From a cell of one word to a cell of the other."""
    labels: dict[Cell, tuple[Arrow, str]]
    left_out: int
    """The number of arrows that there was no room for."""


def lay_out(
    counts: Mapping[str, Mapping[str, float]], chosen: str, width: int, height: int
) -> GraphLayout:
    """The whole graph if it fits with no tangle, or else what is near the chosen word. Slow."""
    arrows = {
        (_START if word == END else word, _STOP if follower == END else follower): f"{count:.0f}"
        for word, row in counts.items()
        for follower, count in row.items()
    }
    depths = _depths(_START, arrows)
    columns, rows = _grid(depths, width, height)
    if len(arrows) <= _MOST_ARROWS and len(depths) <= columns * rows * 3 // 4:
        tried = []
        for seed in range(_TRIES):
            router = _Router(_boxes(depths, [*arrows], width, height, seed), width, height)
            if all(router.add(arrow, arrows[arrow]) for arrow in sorted(arrows, key=router.span)):
                tried.append(router)
                if not router.faults:
                    break
        if tried:
            best = min(tried, key=lambda router: router.faults)
            return GraphLayout(best.boxes, best.paths, best.labels, 0)
    return _part(_START if chosen == END else chosen, arrows, width, height)


def _part(root: str, arrows: dict[Arrow, str], width: int, height: int) -> GraphLayout:
    """The root's own arrows come first, and then those that lead away from it."""
    nearest = dict(islice(_depths(root, arrows).items(), _WORDS_IN_A_PART))
    columns, rows = _grid(nearest, width, height)
    depths = dict(islice(nearest.items(), columns * rows * 3 // 4))
    inside = [arrow for arrow in arrows if arrow[0] in depths and arrow[1] in depths]
    inside.sort(key=lambda arrow: (arrow[0] != root, depths[arrow[1]] <= depths[arrow[0]]))
    del inside[_ARROWS_IN_A_PART:]
    router = _Router(_boxes(depths, inside, width, height, 0), width, height)
    for arrow in sorted(inside, key=lambda arrow: (arrow[0] != root, router.span(arrow))):
        router.add(arrow, arrows[arrow])
    joined = {root}.union(*router.paths)
    boxes = {word: box for word, box in router.boxes.items() if word in joined}
    return GraphLayout(boxes, router.paths, router.labels, len(arrows) - len(router.paths))


def _longest(words: Iterable[str]) -> int:
    return max(cell_len(_name(word)) for word in words)


def _grid(words: Iterable[str], width: int, height: int) -> tuple[int, int]:
    """How many columns and rows of words there is room for."""
    return (width + _LEAST_GAP) // (_longest(words) + _LEAST_GAP), min((height - 1) // 2, 7)


def _boxes(
    depths: dict[str, int], arrows: list[Arrow], width: int, height: int, seed: int
) -> dict[str, list[Cell]]:
    """The cells of each word. The columns and rows that are used are spread over the room."""
    slots = _slots(depths, arrows, *_grid(depths, width, height), Random(seed))
    columns, rows = (sorted({slot[n] for slot in slots.values()}) for n in (0, 1))
    across = min((width - _longest(depths) - 1) // max(len(columns) - 1, 1), _WIDEST_COLUMN)
    down = min((height - 3) // max(len(rows) - 1, 1), 6 if height > 16 else 4)
    boxes = {}
    for word, (column, row) in slots.items():
        x, y = columns.index(column) * across, 1 + rows.index(row) * down
        boxes[word] = [(x + n, y) for n in range(cell_len(_name(word)))]
    return boxes


def _name(word: str) -> str:
    return f" {figures.head(word.strip(), _LONGEST_NAME)} "


def _depths(root: str, arrows: dict[Arrow, str]) -> dict[str, int]:
    """Each word's distance from the root, nearest first. A ban may cut some words off from it."""
    depths: dict[str, int] = {}
    for first in (root, *(word for word, _ in arrows)):
        queue = [(first, 0)]
        for word, depth in queue:
            if word not in depths:
                depths[word] = depth
                queue += [(to, depth + 1) for source, to in arrows if source == word]
    return depths


def _slots(
    depths: dict[str, int], arrows: list[Arrow], columns: int, rows: int, random: Random
) -> dict[str, Cell]:
    """A column and a row for each word. Swaps are kept if they shorten or straighten the arrows."""
    free = list(product(range(columns), range(rows)))
    every, slots = list(free), dict[str, Cell]()
    for word, depth in depths.items():
        slots[word] = min(free, key=lambda s: (abs(s[0] - depth), abs(2 * s[1] - rows + 1)))
        free.remove(slots[word])
    touching = {word: [arrow for arrow in arrows if word in arrow] for word in depths}

    def cost(words: list[str]) -> float:
        total = 0.0
        for source, target in {arrow: 0 for word in words for arrow in touching[word]}:
            across, down = (slots[target][n] - slots[source][n] for n in (0, 1))
            total += 0.3 * abs(down) + 0.6 * down * down
            total += 1.5 * (across - 1) if across > 0 else 7 - across
        return total + 9 * slots[_START][0] if _START in words else total

    words = list(depths)
    for done in range(_SWAPS):
        word, slot = random.choice(words), random.choice(every)
        moved = [word, *(other for other in words if slots[other] == slot and other != word)]
        before, old = cost(moved), {each: slots[each] for each in moved}
        slots.update(zip(moved, (slot, old[word]), strict=False))
        if cost(moved) > before + 3 * max(0.9 - done / _SWAPS, 0) * random.random():
            slots.update(old)
    return slots


class _Router:
    """Adds arrows one at a time, each by the cheapest path that is left."""

    def __init__(self, boxes: dict[str, list[Cell]], width: int, height: int) -> None:
        self.paths: dict[Arrow, list[Cell]] = {}
        self.labels: dict[Cell, tuple[Arrow, str]] = {}
        self.crossings = 0
        self.boxes = boxes
        self._free = set(product(range(width), range(height))).difference(*boxes.values())
        self._straight: dict[Cell, bool] = {}
        """The cells where a line may be crossed, and whether it is level there."""

    @property
    def faults(self) -> int:
        """Crossings count twice, and arrows that do not lead to the right once."""
        return 2 * self.crossings + sum(p[-1][0] <= p[0][0] for p in self.paths.values())

    def span(self, arrow: Arrow) -> int:
        (x, y), (to_x, to_y) = (self.boxes[word][0] for word in arrow)
        return abs(to_x - x) + 2 * abs(to_y - y)

    def add(self, arrow: Arrow, count: str) -> bool:
        """False if there is no path, or if it would make a tangle."""
        if (found := self._search(arrow, len(count))) is None:
            return False
        shared, new = found
        if (crossings := self.crossings + len(set(new[:-1]) - self._free)) > _MOST_CROSSINGS:
            return False
        self.crossings = crossings
        self.paths[arrow] = shared + new
        steps = [_step(*pair) for pair in pairwise([shared[-1], *new])]
        self._straight.pop(shared[-1], None)
        for cell, (entering, leaving) in zip(new, pairwise(steps), strict=False):
            if cell in self._free and entering == leaving:
                self._straight[cell] = not entering[1]
            else:
                self._straight.pop(cell, None)

        def awkwardness(cells: list[Cell]) -> tuple[bool, int, int]:
            """A count is best on a level stretch, a little before the head."""
            bent = sum({True: 0, False: 1, None: 2}[self._straight.get(cell)] for cell in cells)
            return not self._free.issuperset(cells), bent, abs(len(new) - 4 - new.index(cells[-1]))

        stretches = (new[n : n + len(count)] for n in range(len(new) - 1 - len(count)))
        digits = sorted(min(stretches, key=awkwardness))
        self._free.difference_update(new)
        for cell, mark in (*zip(digits, count, strict=True), (new[-2], _HEADS[steps[-1]])):
            self.labels[cell] = arrow, mark
            self._straight.pop(cell, None)
        return True

    def _starts(self, word: str) -> Iterator[tuple[list[Cell], Cell, int]]:
        """Each way to begin: the path so far, a direction and a cost."""
        box = self.boxes[word]
        yield from (([box[-1]], _RIGHT, 0), ([box[0]], _LEFT, 6))
        yield from (([cell], way, 3) for cell in box[1:-1] for way in (_UP, _DOWN))
        for (source, _), path in self.paths.items():
            for n, cell in enumerate(path[1:-2] if source == word else (), 1):
                if cell in self.labels:
                    break
                if not any(cell in other for (by, _), other in self.paths.items() if by != word):
                    yield from ((path[: n + 1], way, 2 + abs(n - 2)) for way in _HEADS)

    def _search(self, arrow: Arrow, digits: int) -> tuple[list[Cell], list[Cell]] | None:
        """A* search. The path ends with free cells for the count and then for the head."""
        box = self.boxes[arrow[1]]
        ends = {(box[0], _RIGHT): 0, (box[-1], _LEFT): 4}
        ends |= {(cell, way): 2 for cell in box[1:-1] for way in (_UP, _DOWN)}
        (left, row), right = box[0], box[-1][0]
        queue = [
            (cost, cost, way, shared, list[Cell]()) for shared, way, cost in self._starts(arrow[0])
        ]
        heapq.heapify(queue)
        seen = set()
        while queue:
            _, cost, way, shared, new = heapq.heappop(queue)
            x, y = (new or shared)[-1]
            x, y = cell = x + way[0], y + way[1]
            if (cell, way) in ends:
                last = new[-1 - digits :]
                if len(last) > digits and self._free.issuperset(last):
                    return shared, [*new, cell]
            elif (cell, way) not in seen and cell not in new:
                is_free = cell in self._free
                if not is_free and self._straight.get(cell) != bool(way[1]):
                    continue
                seen.add((cell, way))
                cost += (2 if way[1] else 1) + _CROSSING * (not is_free)
                rest = max(left - x, x - right, 0) + 2 * abs(y - row)
                for turn in _HEADS:
                    if turn == way or (is_free and turn != (-way[0], -way[1])):
                        total = cost + _BEND * (turn != way)
                        if (end := ((x + turn[0], y + turn[1]), turn)) in ends:
                            total += ends[end] + 3 * _BEND * (turn != way)
                        heapq.heappush(queue, (total + rest, total, turn, shared, [*new, cell]))
        return None


def _step(cell: Cell, to: Cell) -> Cell:
    return to[0] - cell[0], to[1] - cell[1]


def paint(layout: GraphLayout, chosen: str) -> list[Content]:
    """The chosen word's arrows are thick."""
    chosen = _START if chosen == END else chosen
    sides: dict[Cell, dict[str, int]] = {}
    for (word, _), path in layout.paths.items():
        for last, cell, following in zip(path, path[1:], path[2:], strict=False):
            here = sides.setdefault(cell, {})
            here[word] = (
                here.get(word, 0) | _SIDES[_step(cell, last)] | _SIDES[_step(cell, following)]
            )
    cells: dict[Cell, tuple[str, str]] = {}
    for cell, lines in sides.items():
        if chosen in lines:
            cells[cell] = _THICK[lines[chosen]], "$text-accent"
        else:
            cells[cell] = _THIN[max(lines.values())], MUTED
    for cell, ((word, _), mark) in layout.labels.items():
        cells[cell] = mark, figures.DRAWN if word == chosen else "bold" if mark.isdigit() else MUTED
    for word, box in layout.boxes.items():
        style = f"italic {MUTED}" if word in (_START, _STOP) else "bold on $primary 25%"
        cells |= dict.fromkeys(box, ("", ""))
        cells[box[0]] = _name(word), f"reverse {figures.DRAWN}" if word == chosen else style
    columns, rows = ([cell[n] for cell in cells] for n in (0, 1))
    return [
        Content.assemble(*(cells.get((x, y), " ") for x in range(max(columns) + 1)))
        for y in range(min(rows), max(rows) + 1)
    ]
