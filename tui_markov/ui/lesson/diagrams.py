"""The figures for order, backoff, temperature, an answer, and the comparison with an LLM."""

from rich.cells import cell_len
from textual.content import Content

from tui_markov.conversation.lesson import views
from tui_markov.ui.inspector import figures
from tui_markov.ui.inspector.figures import DRAWN, muted
from tui_markov.ui.inspector.panes import CONTEXT, HEADING, keyword_use
from tui_markov.ui.inspector.reasons import in_plain_words
from tui_markov.ui.lesson import odds
from tui_markov.ui.themes import MUTED

_BLANK = Content()
_FORCED = "underline $text-accent"
_PIECES = ("bold $text-accent", "bold underline $text-primary")


def orders(figure: views.Orders, width: int, height: int) -> list[Content]:
    room = width - 26
    lines = [muted(f"order  {'what it writes':{room}}   had no choice")]
    for order, text in figure.texts.items():
        is_chosen = order == figure.chosen
        start = odds.flow(odds.marked(text, _FORCED, "" if is_chosen else MUTED), 10 * width)[0]
        start = start[len(start) - len(start.plain.lstrip()) :]
        share = figure.forced[order]
        lines.append(
            Content.assemble(
                (f"{'▸' if is_chosen else ' '}{order:>3}   ", DRAWN if is_chosen else ""),
                start.truncate(room, ellipsis=True, pad=True),
                (f"  {share:4.0%} ", DRAWN if is_chosen else ""),
                (figures.blocks(share, 12), "$accent" if is_chosen else "$primary 70%"),
            )
        )
    meaning = ": nothing else could come. ↵ ends a line."
    key = (" in full. ", MUTED), ("Underlined", _FORCED), (meaning, MUTED)
    lines += [_BLANK, Content.assemble((f"Order {figure.chosen}", HEADING), *key)]
    lead = figures.tail(figure.lead.replace("\n", " "), 40), MUTED
    text_rows = odds.flow([lead, *odds.marked(figure.texts[figure.chosen], _FORCED)], width)
    return lines + (text_rows + [_BLANK] * 3)[: max(min(height - len(lines), 4), 0)]


def ladder(figure: views.Ladder, width: int, height: int) -> list[Content]:
    """The contexts end in one column, so that each dropped token makes a step."""
    used = next(n for n, rung in enumerate(figure.rungs) if rung.used)
    tried = figure.rungs[: used + 1]
    names = [figures.context_name(rung.context) if rung.order else "(nothing)" for rung in tried]
    room = min(max(map(cell_len, names)), width - 44)
    lines = []
    for rung, context in zip(tried, names, strict=True):
        context = figures.tail(context, max(room, 8))
        context = " " * (room - cell_len(context)) + context
        found = f"{rung.count:,}× in the text" if rung.count else "never read"
        found = found if rung.order else "the whole text"
        verdict = "✓ use these counts" if rung.used else f"✗ drop a {figure.unit}"
        style = DRAWN if rung.used else ""
        row = f"  {context}   {found:<21}"
        lines.append(Content.assemble((row, style), (verdict, style or MUTED)))
    lines.append(_BLANK)
    lines.append(Content.styled(f"What comes {odds.after(figure.odds, width - 12)}", HEADING))
    rows = max(min(height - len(lines), 9), 1)
    return lines + [c.pad_left(2) for c in odds.bars(figure.odds, width - 20, rows, counts=True)]


def temperatures(figure: views.Temperatures, width: int, height: int) -> list[Content]:
    dial = [
        (f" {each:g} ", f"reverse {DRAWN}") if each == figure.chosen else (f" {each:g} ", "")
        for each in figure.temperatures
    ]
    lines = [Content.assemble(("Temperature  ", HEADING), ("cold ", MUTED), *dial, (" hot", MUTED))]
    shown = figure.odds.likeliest[: max(height - 8, 1)]
    names = min(max([14, *(cell_len(odds.name(each.token)) for each in shown)]), 20)
    scale = (width - names - 20) // 2
    heading = figures.padded(odds.after(figure.odds, names), names)
    columns = f"  count  {'by count alone':{scale + 6}}at temperature {figure.chosen:g}"
    lines += [_BLANK, muted(heading + columns)]
    for each in shown:
        lines.append(
            Content.assemble(
                (figures.padded(odds.name(each.token), names), "bold"),
                f"{each.count:>7,}  {figures.percent(each.before):>4} ",
                (figures.blocks(each.before, scale), "$primary 70%"),
                (f" {figures.percent(each.after):>4} ", DRAWN),
                (figures.blocks(each.after, scale), "$accent"),
            )
        )
    favourite = max(shown, key=lambda each: each.after).token if shown else ""
    draws = [(f"{odds.name(each)} ", DRAWN if each == favourite else "") for each in figure.draws]
    wins = f"“{figures.head(odds.name(favourite), 20)}” won {figure.draws.count(favourite)}"
    lines += [_BLANK, Content.assemble((f"{len(draws)} rolls  ", HEADING), (wins, MUTED))]
    return lines + odds.flow(draws, width)[: max(height - len(lines), 0)]


def answer(figure: views.AnswerSteps, width: int, height: int) -> list[Content]:
    words = (
        " · ".join(map(keyword_use, figure.stand_ins)) or "none, so it goes by the kind of message"
    )
    built = f"{figure.candidates:,} replies, by cutting and joining pieces of the text"
    reasons = [Content(f"+ {in_plain_words(r)}") for r in figure.reasons[: 3 if height < 18 else 5]]
    styled = [(text, _PIECES[n % 2]) for n, (text, _) in enumerate(figure.pieces)]
    sources = [
        Content.assemble(
            (figures.head(" ".join(text.split()) or "↵", 30), style), (f"  from {source}", MUTED)
        )
        for (text, style), (_, source) in zip(styled, figure.pieces, strict=True)
    ]
    room = width - 15
    said = [(text.replace("\n", " "), style) for text, style in styled]
    steps = {
        "1 Key words": Content(words).wrap(room)[:2],
        "2 Build": [
            Content(built if figure.reasons else "Nothing in the text fits, so it rolled.")
        ],
        "3 Score": [muted("This one got most of its points because it…"), *reasons]
        if reasons
        else [muted("There was nothing to score.")],
        "4 Say": odds.flow(said, room)[:2],
        "  Its pieces": sources if figure.reasons else [],
    }
    lines: list[Content] = []
    for title, rows in steps.items():
        for n, row in enumerate(rows):
            lines.append(Content.styled(f"{'' if n else title:15}", HEADING) + row)
        lines += [_BLANK] * (title == "3 Score")
    return lines


def comparison(figure: views.Comparison, width: int, height: int) -> list[Content]:
    lines = []
    room = min(width // 2 - 4, 36)
    for tokens, chances in figure.texts:
        text = odds.flow(odds.marked(tokens[-60:], CONTEXT, MUTED), 10_000)[0]
        while text.cell_length > room:
            text = "…" + text[max(len(text) - room, 2) :]
        text = text.pad_left(room - text.cell_length)
        lines.append(
            Content.assemble(text, (" → ", MUTED), odds.in_a_line(chances, width - room - 3))
        )
    lines += [Content.styled(figure.verdict, "italic").pad_left(2), _BLANK]
    topics, ours = (max(cell_len(row[n]) for row in figure.differences) + 2 for n in (0, 1))
    lines.append(Content.styled(f"{'':{topics}}{'This bot':{ours}}An LLM", HEADING))
    for topic, bot, llm in figure.differences:
        style = DRAWN if bot == llm else ""
        lines.append(Content.assemble((f"{topic:{topics}}", MUTED), (f"{bot:{ours}}{llm}", style)))
    return lines
