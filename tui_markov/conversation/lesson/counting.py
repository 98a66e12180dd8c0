"""The pages about the student's own lines: counting them, and reshaping their odds."""

from random import Random

from tui_markov.conversation.lesson.page import FiveLines, Page, times
from tui_markov.conversation.lesson.views import (
    END,
    Action,
    Controls,
    Graph,
    Odds,
    Temperatures,
    View,
)
from tui_markov.settings import Settings

_TEMPERATURES = (0, 0.25, 0.5, 1, 2, 5)
_DRAWS = 30


class LinesPage(Page):
    """A page whose model is that of the student's lines, at order 1."""

    uses_corpus = shows_order = False

    def __init__(self, settings: Settings, lines: FiveLines) -> None:
        super().__init__(settings.changed(order=1))
        self.lines, self.model = lines, lines.model

    def act(self, action: Action) -> None:
        self.model = self.lines.model
        super().act(action)

    def counts(self) -> dict[str, dict[str, float]]:
        return self.model.table(**self.keywords())


def _most_open(counts: dict[str, dict[str, float]]) -> str:
    """The word with the most followers."""
    return max(counts, key=lambda word: (len(counts[word]), word != END), default=END)


class Counting(LinesPage):
    """The lines as a graph of words and arrows."""

    title = "Counting"
    controls = Controls(adjust="Pick a word", edit="Edit the lines", has_lines=True)

    def act(self, action: Action) -> None:
        if action.kind == "edit":
            self.lines.edit(action.text)
            self.dial = 0
        super().act(action)

    def view(self) -> View:
        view = View(
            self.facts(),
            "To learn a text, the bot counts which word comes after which. "
            "Each arrow is one of those counts. They are all that it knows.",
            "Press e, change a word, and watch the arrows change.",
            text=self.lines.text,
        )
        if self.lines.is_empty:
            return view._replace(facts="", caption="There is nothing to count. Type a few words.")
        if not (counts := self.counts()):
            return view._replace(caption="All of these words are banned. Type some others.")
        words = list(counts)
        word = words[(words.index(_most_open(counts)) + self.dial) % len(words)]
        followers = ", ".join(
            f"{'the end of the line' if token == END else f'“{token}”'} {times(count)}"
            for token, count in counts[word].items()
        )
        opening = "A line starts with" if word == END else f"“{word}” is followed by"
        return view._replace(figure=Graph(counts, word), caption=f"{opening} {followers}.")


class Temperature(LinesPage):
    """The odds after one word, at each temperature."""

    title = "Temperature"
    controls = Controls(attempt="Roll again", adjust="Hotter, colder")

    def view(self) -> View:
        hottest_first = _TEMPERATURES[::-1]
        temperature = self.dialled(hottest_first, hottest_first.index(1))
        word = _most_open(self.counts())
        prediction, rolls = self.predict(word, temperature=temperature), Random(self.seed)
        draws = [each.token for _ in range(_DRAWS) if (each := prediction.at(rolls.random()))]
        rows = sorted(prediction.candidates, key=lambda each: (-each.count, each.id))
        if len(rows) < 2:
            caption = "No word of your lines has two followers, so there is nothing to bend. "
            caption += "Add a line on page 1."
        elif temperature == 0:
            caption = "At 0 the favourite always wins. The bot says the same thing every time."
        elif len({each.count for each in rows}) == 1:
            caption = "These counts are equal, so there is no favourite to help or to hold back."
        elif temperature < 1:
            caption = "Cold: the favourite wins more often. The writing is safer, and duller."
        elif temperature > 1:
            caption = "Hot: the rare words catch up. The writing is more surprising, and sillier."
        else:
            caption = "At 1 nothing is bent: each word's chance is its share of the count."
        return View(
            self.facts(temperature=temperature),
            "Temperature bends the chances just before the roll. "
            "Cold helps the favourite. Hot gives the rare words a better chance.",
            "Press ↓ until it is 0, and then ↑ all the way. Watch the bars.",
            Temperatures(_TEMPERATURES, temperature, Odds(prediction.used, rows, len(rows)), draws),
            caption,
        )
