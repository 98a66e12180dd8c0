"""The parts of the inspector. Each gives at most `height` lines of at most `width` cells."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual.content import Content
from textual.style import Style

from tui_markov.settings import SETTINGS, Settings
from tui_markov.text import one_line
from tui_markov.ui.inspector import figures
from tui_markov.ui.inspector.figures import DRAWN
from tui_markov.ui.inspector.reasons import in_plain_words
from tui_markov.ui.themes import MUTED
from tui_markov.ui.transcript.wrapping import Rows, visible

if TYPE_CHECKING:
    from tui_markov import Reply, Token
    from tui_markov.replies.reply import StandIn
    from tui_markov.replies.source import Source
    from tui_markov.replies.token import Candidate, Rung

HEADING = "bold $text-primary"
CONTEXT = "underline $text-primary on $primary 15%"
TOKEN = "bold reverse $text-accent"


def summary(reply: Reply, token: Token, width: int, height: int) -> list[Content]:
    """How the reply and this token came about, as fully as there is room for."""
    facts = _facts(reply, token)
    for wording, count in (0, len(facts)), *((1, n) for n in range(len(facts), 0, -1)):
        text = Content(" · ").join(Content.styled(f[wording], f[2]) for f in facts[:count])
        lines = text.wrap(width)
        if len(lines) <= height:
            break
    return lines[:height]


def _facts(reply: Reply, token: Token) -> list[tuple[str, str, str]]:
    """Each fact in full and in brief, and its style. The least expected come first."""
    facts = []
    if token.backwards:
        why = "Grown backwards, though these odds read forwards"
        facts.append((why, "grown backwards", "italic $text-warning"))
    if token.chosen:
        phrase = reply.settings.contains
        aim = f"for a reply that contains “{phrase}”" if phrase else "for the prompt"
        brief = f"Picked for the {'phrase' if phrase else 'prompt'}, not rolled"
        facts.append((f"Picked {aim}, not rolled", brief, "$text-warning"))
    if token.guarded:
        why = "The copy guard stepped in, to leave a long quotation"
        if reply.settings.max_chars or reply.settings.min_words or reply.settings.contains:
            why = "Drawn under the copy guard, or more freely to meet the limits"
        facts.append((why, "copy guard", "$text-warning"))
    if reply.quoted:
        facts.append(("A quotation: nothing new was as good", "quoted", "$text-warning"))
    keywords = ", ".join(f"“{one_line(keyword)}”" for keyword in reply.keywords)
    if reply.mode == "continue":
        facts.append(("Continues the prompt", "continued", MUTED))
    elif reply.stand_ins:
        told = [
            keyword_use(each) for each in sorted(reply.stand_ins, key=lambda each: not each.used)
        ]
        facts.append((" · ".join(told), told[0], MUTED))
    elif keywords:
        noun = "keywords" if len(reply.keywords) > 1 else "keyword"
        facts.append((f"A reply to the {noun} {keywords}", f"on {keywords}", MUTED))
    else:
        facts.append(("Answers with no keyword from the prompt", "no keyword", MUTED))
    if reply.candidates > 1:
        best = f"best of {reply.candidates:,}"
        why = f", as it {in_plain_words(reply.reasons[0])}" if reply.reasons else ""
        facts.append((f"the {best} replies tried{why}", best, MUTED))
    if sampler := ", ".join(sampler_settings(reply.settings)):
        facts.append((f"chances adjusted by {sampler}", sampler, MUTED))
    if reply.settings.smoothing == "kneser-ney":
        facts.append(("Kneser-Ney mixes every order", "Kneser-Ney", MUTED))
    return facts


def sampler_settings(settings: Settings) -> list[str]:
    """Those that reshape the chances, each with its value."""
    return [
        f"{SETTINGS[name].flag} {value:g}"
        for name in ("temperature", "top_k", "top_p")
        if (value := getattr(settings, name)) != SETTINGS[name].default
    ]


def surprise(drawn: Candidate, bits: float, width: int, is_picked: bool = False) -> Content:
    """One line. Each bit is one toss of a coin."""
    chance = figures.percent(drawn.after or drawn.before) + " before the cut" * (not drawn.after)
    if is_picked:
        meaning = "had it been rolled. The odds below played no part"
    elif bits < 0.5:
        meaning = "it was certain" if bits < 1e-9 else "it was the likely choice"
    else:
        meaning = "like a coin landing heads" + f" {round(bits)} times in a row" * (bits >= 1.5)
    line = Content.assemble(("Surprise ", HEADING), f"{bits:.1f} bits", (f": {meaning}", MUTED))
    fuller = Content.assemble(("Chance ", HEADING), f"{chance}  ", line)
    return fuller if fuller.cell_length <= width else line.truncate(width, ellipsis=True)


def seam(is_at_seam: bool, width: int) -> Content:
    if is_at_seam:
        meaning = "here the reply jumps from one place in the text to another", "$text-warning"
    else:
        meaning = "none here. At a seam, the reply jumps to another place in the text", MUTED
    return Content.assemble(("Seam ", HEADING), meaning).truncate(width, ellipsis=True)


def keyword_use(stand_in: StandIn) -> str:
    """What became of a word of the prompt."""
    keyword, used = (f"“{one_line(word or '')}”" for word in (stand_in.keyword, stand_in.used))
    if not stand_in.seen:
        return f"never seen {keyword}" + f"; tried {used}" * bool(stand_in.used)
    if stand_in.used:
        return f"used {keyword}" if used == keyword else f"{used} stands in for {keyword}"
    return f"nothing good on {keyword}"


def why(reply: Reply, width: int, height: int) -> list[Content]:
    """What became of the prompt's words, and the features that did most for the reply's score."""
    if not reply.reasons:
        return figures.muted("No score chose this reply: it was drawn word by word.").wrap(width)
    uses = " · ".join(map(keyword_use, reply.stand_ins)) or "no keyword"
    words = Content.assemble(("Your words ", HEADING), uses).wrap(width)[: max(height - 3, 1)]
    heading = f"the best of {reply.candidates:,}, mostly because it…"
    lines = [Content.assemble(("Why it won ", HEADING), (heading, MUTED))]
    reasons = list(map(in_plain_words, reply.reasons))
    lines += [Content(f"  {reason}") for reason in reasons]
    return [line.truncate(width, ellipsis=True) for line in (words + lines)[:height]]


def candidates(
    found: Sequence[Candidate], chosen: int, sampler: Sequence[str], width: int, height: int
) -> list[Content]:
    """The numbered candidates and their chances. If the sampler changed those, both are shown."""
    shown = _around(len(found), chosen, height - 1)
    if found and found[chosen].drawn and chosen >= height - 1:
        shown = [*range(height - 2), chosen]
    names = [figures.token_name(each.token) for each in found]
    counts = max([5, *(len(f"{each.count:,}") for each in found)]) + 1
    reshaped = ""
    if any(figures.percent(each.before) != figures.odds(each) for each in found):
        reshaped = f"  at {sampler[0]}".replace("temperature", "temp") if len(sampler) == 1 else ""
        reshaped = reshaped if 0 < len(reshaped) <= width - 26 else "  adjusted"
    room = width - 3 - counts - 8 - len(reshaped)
    name_width = max(min(max([7, *(cell_len(names[n]) for n in shown)]), 16, room), 3)
    title = figures.padded("Candidates", name_width + 3)
    heading = f"{'count':>{counts}}  chance{reshaped}"
    lines = [Content.assemble((title, HEADING), (heading, MUTED)).truncate(width)]
    tallest = max((each.after for each in found), default=0) or 1
    for n in shown:
        each = found[n]
        style = figures.emphasis(each)
        name = figures.padded(names[n], name_width)
        before, after = figures.percent(each.before), figures.odds(each) if reshaped else ""
        line = Content.assemble(
            (str(n + 1) if n < 9 else " ", MUTED),
            (f" {'▸' if each.drawn else ' '}", style),
            (name, f"{style} reverse" if n == chosen and not each.drawn else style),
            (f"{each.count:>{counts},}{before:>8}{after:>{len(reshaped)}}", style),
            " ",
            figures.bar(each, tallest, room - name_width - 1),
        ).truncate(width)
        lines.append(line.stylize(Style.from_meta({"candidate": n})))
    return lines


def _why_that_rung(rungs: Sequence[Rung], token: Token, settings: Settings) -> str:
    if token.chosen:
        return "not used: this was picked"
    if settings.smoothing == "kneser-ney":
        return "mixes the odds of every rung"
    if token.order >= max(rung.order for rung in rungs if rung.count):
        return "shortens until it finds a match"
    if token.guarded:
        return "shortened by a ban or the guard"
    return "shortened to keep to the voice" if settings.voice else "shortened to build the answer"


def ladder(
    rungs: Sequence[Rung], token: Token, settings: Settings, width: int, height: int
) -> list[Content]:
    """Each length of context, longest first, how often the corpus has it, and which was used."""
    why = figures.muted(_why_that_rung(rungs, token, settings)).wrap(width)
    why = why[: max(min(height - 3, 2), 0)]
    used = next((n for n, rung in enumerate(rungs) if rung.used), 0)
    counts = max([5, *(len(f"{rung.count:,}") for rung in rungs)]) + 1
    room = width - 4 - counts
    title = figures.padded("Backoff ladder", room + 4)
    lines = [Content.assemble((title, HEADING), (f"{'seen':>{counts}}", MUTED))]
    for n in _around(len(rungs), used, height - 1 - len(why)):
        rung = rungs[n]
        context = figures.context_name(rung.context) if rung.order else "(any token)"
        context = figures.padded(figures.tail(context, room), room)
        count = f"{rung.count:,}" if rung.count else "never"
        line = f"{'▸' if rung.used else ' '}{rung.order:<2} {context}{count:>{counts}}"
        lines.append(Content.styled(line, DRAWN if rung.used else MUTED))
    return lines + [line.stylize("italic") for line in why]


def source(token: Token, is_at_seam: bool, width: int, height: int) -> list[Content]:
    """Where the token was drawn, the lines around the place, and whether the reply jumped there."""
    last = [seam(is_at_seam, width)] if height > 2 else []
    if last and width < 72 and height > 5:
        last = seam(is_at_seam, 2 * width).wrap(width)[:2]
    height -= len(last)
    roomy = height >= 5
    found = token.wider_source() if roomy else token.source
    heading = Content.assemble(("Source ", HEADING), (whereabouts(found), MUTED))
    top = heading.wrap(width)[:2] if roomy else [heading.truncate(width, ellipsis=True)]
    return top + excerpt(found, width, height - len(top), run_on=not roomy)[0] + last


def whereabouts(found: Source) -> str:
    return " · ".join(one_line(p) for p in (found.title, found.section, found.speaker) if p)


def excerpt(
    found: Source, width: int, height: int = sys.maxsize, *, run_on: bool = False
) -> tuple[list[Content], int]:
    """The lines around the token with it and its context marked, and the token's line."""
    first, stop = found.token_span
    text = found.excerpt
    if not text[first:stop].strip("\n"):
        text, stop = f"{text[:first]}↵{text[first:]}", first + 1
    rows = Rows(text.replace("\n", "↵") if run_on else text, width)
    lines = []
    for number in _around(len(rows), rows.row_of(first), height):
        start, row = rows.starts[number], rows.texts[number]
        line = Content(visible(row))
        for span, style in (found.context_span, CONTEXT), ((first, stop), TOKEN):
            begin, end = (len(visible(row[: max(at - start, 0)])) for at in span)
            if begin < end:
                line = line.stylize(style, begin, end)
        lines.append(line.pad_left(rows.indent(number)).truncate(width))
    return lines, rows.row_of(first)


def _around(count: int, middle: int, room: int) -> Sequence[int]:
    """The numbers of as many neighbours of one item as there is room for."""
    first = max(min(middle - room // 2, count - room), 0)
    return range(first, min(first + room, count))


def beside(*columns: tuple[list[Content], int]) -> list[Content]:
    """Put panes side by side, given the lines and the width of each."""
    height = max(len(lines) for lines, _ in columns)
    filled = [
        [line.truncate(width, pad=True) for line in lines + [Content()] * (height - len(lines))]
        for lines, width in columns
    ]
    return [Content.styled(" │ ", "$foreground 20%").join(row) for row in zip(*filled, strict=True)]
