"""The odds of the next token as bars: on their own, or end to end with a roll that lands on one."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from rich.cells import cell_len
from textual.content import Content

from tui_markov.conversation.lesson.views import END, Marked, Odds, Roll
from tui_markov.ui.inspector import figures
from tui_markov.ui.inspector.figures import DRAWN, muted
from tui_markov.ui.inspector.panes import CONTEXT, HEADING, TOKEN
from tui_markov.ui.themes import MUTED
from tui_markov.ui.transcript.wrapping import visible, wrap

_COMING_WIDTH, _LEAST_FOR_COMING = 18, 74
_PAPER = "on $surface"
_LEAST_SCALE = 0.2  # A small chance does not get a full bar just for being the greatest.


def name(token: str) -> str:
    return "↵ end" if token == END else figures.token_name(token)


def after(odds: Odds, width: int) -> str:
    context = odds.context.context
    if not odds.context.order or context == END:
        return "at the start" if context else "anywhere"
    return f"after “{figures.tail(figures.context_name(context), max(width - 8, 2))}”"


def flow(pieces: Iterable[tuple[str, str]], width: int, *, breaks: bool = False) -> list[Content]:
    """Wrap styled pieces of outside text. A line's end shows as ↵, and `breaks` the line too."""
    ending = "↵\n" if breaks else "↵"
    text = Content.assemble(
        *((visible(t.replace(END, "\0")).replace("\0", ending), s) for t, s in pieces)
    )
    rows = [row for row, _ in wrap(text.plain, width)]
    starts = accumulate(map(len, rows), initial=0)
    return [text[at : at + len(row.rstrip("\n "))] for at, row in zip(starts, rows, strict=False)]


def marked(tokens: Sequence[Marked], style: str, otherwise: str = "") -> list[tuple[str, str]]:
    """The space before a marked word is marked only within a run of them."""
    pieces = []
    for last, (text, is_marked) in zip([Marked(""), *tokens], tokens, strict=False):
        if is_marked and not last.marked and text.strip():
            pieces.append((text.removesuffix(text := text.lstrip(" ")), otherwise))
        pieces.append((text, style if is_marked else otherwise))
    return pieces


def bars(odds: Odds, width: int, height: int, *, counts: bool = False) -> list[Content]:
    """The likeliest tokens, and the share of all the others."""
    shown = odds.likeliest[: height - (odds.choices > height)]
    room = min(max((cell_len(name(each.token)) for each in shown), default=0), width // 2 - 2)
    lines = []
    for each in shown:
        count = f"{each.count:>7,}×" * counts
        bar = figures.blocks(
            each.after / max(shown[0].after, _LEAST_SCALE), width - room - 6 - len(count)
        )
        label = figures.padded(name(each.token), room), (count, MUTED)
        lines.append(
            Content.assemble(*label, f"{figures.percent(each.after):>5} ", (bar, "$primary"))
        )
    rest = odds.choices - len(shown)
    return lines + [muted(f"and {rest:,} more")] * bool(rest)


def in_a_line(odds: Odds, width: int) -> Content:
    line = Content()
    for each in odds.likeliest:
        share = f" {figures.percent(each.after)}   ", MUTED
        longer = Content.assemble(line, (figures.head(name(each.token), 16), "bold"), share)
        if longer.cell_length > width + 3:
            break
        line = longer
    return line.rstrip()


def roll(figure: Roll, width: int, height: int, travelled: float = 1) -> list[Content]:
    """The text so far above the bars. The roll has `travelled` this share of its way."""
    has_landed = travelled >= 1
    pieces = marked(figure.said[:-1] if figure.drawn else figure.said, CONTEXT)
    if figure.drawn and has_landed:
        pieces += marked([figure.said[-1]._replace(marked=True)], TOKEN)
    rows = 1 if height < 10 else 3 if height < 15 else 4 if height < 20 else 6
    said = flow(pieces, width - 2, breaks=True) if pieces else [muted("Nothing is written yet.")]
    said = (said[:-1] if len(said) > 1 and not said[-1] else said)[-rows:]
    said += [Content()] * (rows - len(said))
    said = [line.pad_left(1).truncate(width, pad=True).stylize_before(_PAPER) for line in said]
    said.append(muted(" ↵ is the end of a line" * any("↵" in line.plain for line in said)))
    has_coming = width >= _LEAST_FOR_COMING
    side = max(_COMING_WIDTH, width // 4) if has_coming else 0
    room = width - side - 3 * has_coming
    lines = _end_to_end(figure, room, min(height - len(said), 16), travelled)
    if figure.coming and has_coming and has_landed:
        coming = [Content.styled("Next roll", HEADING), muted(after(figure.coming, side))]
        coming += bars(figure.coming, side, max(min(height - len(said), 16) - 2, 1))
        lines += [Content()] * (len(coming) - len(lines))
        coming += [Content()] * (len(lines) - len(coming))
        rows_beside = zip(lines, coming, strict=True)
        lines = [left.truncate(room + 3, pad=True) + right for left, right in rows_beside]
    return said + lines + [Content()] * (min(height - len(said), 9) - len(lines))


def _end_to_end(figure: Roll, width: int, height: int, travelled: float) -> list[Content]:
    """Each bar starts where the one above stops, so a line down from the roll meets only one."""
    odds, drawn = figure.odds, figure.drawn
    room = max(height - 3, 2)
    shown = list(odds.likeliest[: room - (odds.choices > room)])
    rows = [(name(each.token), f"{each.count:,}", each.after) for each in shown]
    hit = next((n for n, each in enumerate(shown) if drawn and each.id == drawn.id), len(shown))
    if rest := odds.choices - len(shown):
        rows.append((f"{rest:,} others", "", max(1 - sum(each.after for each in shown), 1e-9)))
    names = min(max([6, *(cell_len(row[0]) for row in rows)]), 16)
    counts = max([5, *(len(row[1]) for row in rows)]) + 1
    left = 1 + names + counts + 8
    scale = max(width - left, 8)
    edges = [round(stop * scale) for stop in accumulate((row[2] for row in rows), initial=0.0)]
    has_landed = bool(drawn) and travelled >= 1
    needle = int(figure.number * travelled * scale)
    if has_landed:  # Rounding must not put it beside the bar that it hit.
        needle = max(min(needle, edges[hit + 1] - 1), edges[hit])
    needle = min(needle, scale - 1)

    axis = "0" + "50".center(scale - 4) + "100"
    heading = Content.styled(figures.head(after(odds, width), width), HEADING)
    lines = [heading, muted(f"{'count':>{1 + names + counts}} chance {axis}")]
    for n, (label, count, share) in enumerate(rows):
        is_hit = has_landed and n == hit
        first, last = min(edges[n], scale - 1), min(edges[n + 1], scale)
        cells = [(" ", "")] * scale
        for x in range(first, max(last, first + 1)):
            cells[x] = "█" if last > edges[n] else "▏", "$accent" if is_hit else "$primary 70%"
        if is_hit:
            cells[needle] = "●", "reverse $accent"
        elif drawn and (n > hit or not has_landed):
            is_clear = has_landed or cells[needle][0] == " "
            cells[needle] = ("│", "$text-accent") if is_clear else ("█", "$accent")
        text = f"{'▸' if is_hit else ' '}{figures.padded(label, names)}{count:>{counts}}"
        text += f"{figures.percent(share):>7} "
        lines.append(Content.assemble((text, DRAWN if is_hit else ""), *cells))
    label = f"rolled {figure.number * travelled * 100:.0f}"
    if has_landed and drawn and hit == len(shown):
        label += f": {figures.head(name(drawn.token), 14)}"
    if needle + 2 + cell_len(label) <= scale:
        label = " " * (left + needle) + f"▲ {label}"
    else:
        label = " " * (left + needle - cell_len(label) - 1) + f"{label} ▲"
    return [*lines, Content.styled(label if drawn else "", DRAWN)]
