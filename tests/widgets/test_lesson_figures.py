from dataclasses import replace
from itertools import pairwise

import pytest

from tui_markov import Model
from tui_markov.conversation.lesson.letters import Letters
from tui_markov.conversation.lesson.page import FIVE_LINES, odds_of
from tui_markov.conversation.lesson.views import AnswerSteps, Ladder, Marked, Roll
from tui_markov.settings import Settings
from tui_markov.ui.lesson import diagrams, graph, odds
from tui_markov.ui.lesson.heat_map import heat_map

TEXTS = {
    "five": FIVE_LINES,
    "one word": "one",
    "loops": "no no no\n" * 12 + "start end start",
    "wide": "🎸 [b]x[/] 日本語 👩‍👩‍👧\n" + "x" * 300,
    "long": " ".join(f"w{n % 31} w{n % 7}" for n in range(60)),
}


@pytest.mark.parametrize("name", TEXTS)
def test_each_arrow_joins_its_words_and_has_its_count(name):
    counts = Model.from_text(TEXTS[name], format="lines", tokens="word").table(order=1)
    layout = graph.lay_out(counts, "\n", 76, 13)
    assert len(layout.paths) + layout.left_out == sum(map(len, counts.values()))
    assert bool(layout.left_out) == (name == "long")
    for arrow, path in layout.paths.items():
        assert path[0] in layout.boxes[arrow[0]] and path[-1] in layout.boxes[arrow[1]]
        assert all(abs(x - a) + abs(y - b) == 1 for (x, y), (a, b) in pairwise(path))
        marks = [mark for _, (owner, mark) in sorted(layout.labels.items()) if owner == arrow]
        word, follower = ("\n" if each[0] == " " else each for each in arrow)
        assert "".join(filter(str.isdigit, marks)) == str(counts[word][follower])
    lines = graph.paint(layout, "\n")
    assert len(lines) <= 13 and max(line.cell_length for line in lines) <= 76


@pytest.mark.parametrize("number", [0, 0.3, 0.62, 0.9999])
def test_the_roll_lands_on_the_bar_of_the_token_that_it_drew(model, number):
    prediction = model.predict("the", order=1)
    drawn = prediction.at(number)
    figure = Roll([], odds_of(prediction), None, number)
    figure = replace(figure, said=[odds.Marked(drawn.token)], drawn=drawn)
    for height in 9, 30:
        lines = [line.plain for line in odds.roll(figure, 76, height)]
        (hit,), (below,) = ([line for line in lines if mark in line] for mark in "●▲")
        assert hit.index("●") == below.index("▲")
        assert hit.startswith(f"▸{drawn.token} ") or ("others" in hit and drawn.token in below)


def test_without_colour_the_heat_map_has_shades_and_the_whole_alphabet_fits():
    page = Letters(Settings())
    page.model = Model.from_text("the quick brown fox jumps over the lazy dog")
    lines = [line.plain for line in heat_map(page.view().figure, 76, 17, has_colour=False)]
    (row,) = (line for line in lines[1:15] if line[31] == "q")
    assert row.index("█", 31) == lines[0].rindex("u", 0, 60)
    assert len(lines) <= 17 and "Rolled from" in lines[15]


def test_the_figures_explain_an_end_and_show_nothing_that_misleads(model):
    found = model.predict("zzz", order=1)
    assert "↵ is the end" in odds.roll(Roll([Marked("a\n")], odds_of(found)), 76, 14)[3].plain
    rung = diagrams.ladder(Ladder(found.ladder, odds_of(found), "word"), 76, 14)[1].plain
    assert "the whole text" in rung and "×" not in rung
    rolled = diagrams.answer(AnswerSteps([], 0, [], [("Hello", "text")]), 76, 14)
    assert not any("pieces" in line.plain for line in rolled)
