"""The pages that draw one token for each key."""

from tui_markov.conversation.lesson.counting import LinesPage
from tui_markov.conversation.lesson.page import Page, odds_of, times
from tui_markov.conversation.lesson.views import END, Action, Controls, Roll, View
from tui_markov.replies.prediction import Prediction
from tui_markov.replies.token import Candidate
from tui_markov.settings import MAX_ORDER, Settings

_MOST_SHOWN = 600  # tokens of the text so far


class _Rolling(Page):
    """Keeps the tokens that have been drawn after `text`, and the last roll."""

    drawn: tuple[Candidate, ...] = ()
    _last: tuple[Prediction, float] | None = None

    @property
    def lead(self) -> str:
        """A name is continued from its start, as it is in the chat."""
        return END + self.text if self.text and self.model.corpus.traits.has_names else self.text

    def act(self, action: Action) -> None:
        super().act(action)
        if action.kind == "try":
            prediction, number = self.predict(self.lead, self.drawn), self.random.random()
            if token := prediction.at(number):
                self.drawn, self._last = (*self.drawn, token), (prediction, number)
        elif action.kind == "undo":
            self.drawn, self._last = self.drawn[:-1], None
        elif action.kind == "edit":
            self.start_again()

    def start_again(self) -> None:
        self.drawn, self._last = (), None

    def roll(self) -> tuple[Roll, Prediction]:
        """The figure, and the prediction that its bars show."""
        coming = self.predict(self.lead, self.drawn)
        shown, number = self._last or (coming, 0)
        before = self.drawn[:-1] if self._last else self.drawn
        said = self.with_context(self.text, shown.used.order, before)[-_MOST_SHOWN:]
        if not self._last:
            return Roll(said, odds_of(shown)), shown
        (spaced,) = self.with_context(self.text, 0, self.drawn)[-1:]
        said.append(spaced)
        return Roll(said, odds_of(shown), self.drawn[-1], number, odds_of(coming)), shown


_ALL_BANNED = "Every token that could come next is banned. Backspace takes one back."


class Drawing(LinesPage, _Rolling):
    """Writes new lines from the student's own."""

    title = "Drawing"
    controls = Controls(attempt="Roll", undo="Undo")

    def act(self, action: Action) -> None:
        if self.model is not self.lines.model:
            self.start_again()
        super().act(action)

    def view(self) -> View:
        figure, _ = self.roll()
        return View(
            self.facts(),
            "To write, the bot rolls a number from 0 to 100 and says the word it lands on. "
            "A bigger count makes a longer bar, which is hit more often.",
            "Press space to roll. Keep going until it writes a line that is new.",
            figure,
            self._caption(figure),
        )

    def _caption(self, figure: Roll) -> str:
        if not (figure.coming or figure.odds).choices:
            return _ALL_BANNED
        if (drawn := figure.drawn) is None:
            return "The bars are the arrows of page 1. Writing like this is a “Markov chain”."
        if drawn.token == END:
            line = " ".join(each.token for each in self.drawn[:-1]).rpartition(END)[2].split()
            learned = self.model.corpus.text(0, len(self.model.corpus.data)).split("\0")
            if line in map(str.split, learned):
                return "The line has ended. It is one that the bot has read. Roll on for another."
            return "A new line! The bot never read it, but it has read each pair of words in it."
        if figure.odds.choices == 1:
            return f"Only “{drawn.token}” can come here, so every roll lands on it."
        return f"The roll landed on “{drawn.token}”. Now the bot looks at what follows that word."


class Stepping(_Rolling):
    """Continues a text from the corpus, with the user's own settings."""

    title = "Step by step"
    controls = Controls("Roll", "Order", "Edit", "Undo", text_name="Start with")

    def __init__(self, settings: Settings, text: str) -> None:
        super().__init__(settings, text.removesuffix("...").removesuffix("…"))

    def act(self, action: Action) -> None:
        super().act(action)
        if action.kind == "adjust":
            order = (self.model.resolve(self.settings).order or 0) - action.number
            self.settings = self.settings.changed(order=min(max(order, 0), MAX_ORDER))
            self._last = None

    def view(self) -> View:
        figure, prediction = self.roll()
        return View(
            self.facts(),
            f"Each roll, from 0 to 100, lands on one bar and draws that {self.unit}. "
            f"The underlined text is all that the bot looked at.{self.punctuation_note}",
            figure=figure,
            caption=self._caption(figure, prediction),
            text=self.text,
        )

    def _caption(self, figure: Roll, prediction: Prediction) -> str:
        if not (figure.coming or figure.odds).choices:
            return _ALL_BANNED
        used, longest = prediction.used, prediction.ladder[0]
        notes = [f"The corpus has this context {times(used.count)}."] * bool(used.order)
        if self.settings.smoothing == "kneser-ney":
            notes.append("Kneser-Ney mixes in the shorter ones.")
        elif prediction.backed_off:
            notes.insert(0, f"Backed off from order {longest.order} to {used.order}.")
        if self.settings.voice or len(self.model.weights) > 1:
            notes.append(f"The {'voice' if self.settings.voice else 'blend'} shifts the chances.")
        return " ".join(notes) or f"With no context, it draws by how common each {self.unit} is."
