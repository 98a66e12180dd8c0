"""The pages about the open corpus: order, backoff, answering, and what an LLM does differently."""

from collections.abc import Iterator
from itertools import chain, groupby, islice

from tui_markov import Model, Reply
from tui_markov.conversation.lesson.page import FiveLines, Page, odds_of, times
from tui_markov.conversation.lesson.views import (
    END,
    Action,
    AnswerSteps,
    Comparison,
    Controls,
    Ladder,
    Orders,
    View,
)
from tui_markov.history.records import counted
from tui_markov.replies.ban import Ban
from tui_markov.settings import Settings
from tui_markov.text import one_line

_CERTAIN = 1 - 1e-9
_ODD_PHRASES = ("robots want a cup of", "the wifi will not be", "my robot is in the")
_NEEDS = ("I am thirsty, so", "I am freezing, so", "give me a")
"""Two starts, and the ending that they share."""
_QUESTIONS = ("Do you like pizza?", "Where is the dog?", "I am so tired today")


class _CorpusPage(Page):
    """A page that offers a text of its own until the student types one."""

    def __init__(self, settings: Settings, text: str = "") -> None:
        super().__init__(settings, text)
        self.is_typed = bool(text)

    def act(self, action: Action) -> None:
        super().act(action)
        self.is_typed |= action.kind == "edit"

    def phrases(self, length: int, order: int) -> Iterator[str]:
        """Runs of so many tokens from a text that is written at this order."""
        tokens = [token.word for token in self.model.say("", **self.walk(100, order=order))]
        for stop in range(1, len(tokens) + 1):
            phrase = tokens[max(stop - length, 0) : stop]
            if len(phrase) == length and not any(END in token for token in phrase):
                yield self.gap.join(phrase)

    def allowed(self, phrases: tuple[str, ...]) -> list[str]:
        """Those of some English phrases that have no banned word, if the tokens are words."""
        ban = Ban(self.settings.ban)
        return [each for each in phrases if self.tokens == "word" and not ban.is_in(each)]


class Order(_CorpusPage):
    """One start, continued at each order."""

    title = "Order"
    controls = Controls("Write again", "Order", "Edit", text_name="Start with")
    _written: tuple[tuple[str, int], dict[int, Reply]] | None = None

    def view(self) -> View:
        if not self.is_typed:
            starts = [each for each in self.model.prompts if not each.endswith(("?", "!"))]
            starts.sort(key=lambda each: not each.endswith("..."))
            self.text = next(iter(starts), "").removesuffix("...")
        replies = self._replies()
        order = self.dialled(list(replies))
        texts = {
            n: self.spaced([t.word for t in reply], [t.probability > _CERTAIN for t in reply])
            for n, reply in replies.items()
        }
        forced = {n: sum(t.marked for t in text) / max(len(text), 1) for n, text in texts.items()}
        unit = self.unit
        if not order:
            caption = f"It looks at nothing, so it picks {unit}s only by how common they are."
        elif forced[order] > 0.8:
            caption = "It almost never has a choice, so it recites what it has read."
        elif forced[order] > 0.3:
            caption = "It often has no choice, so it copies a little and then jumps elsewhere."
        else:
            caption = f"Any {order + 1} {unit}s in a row fit together, but it forgets the rest."
        return View(
            self.facts(order=order),
            f"The order is how many {unit}s the bot looks back at. With too few, it babbles. "
            f"With too many, only one {unit} ever fits, so it just copies.",
            "Press ↓ to go down the orders. Which one is best without copying?",
            Orders(self.text + self.gap * bool(self.text), texts, forced, order),
            caption,
            self.text,
        )

    def _replies(self) -> dict[int, Reply]:
        if not self._written or self._written[0] != (self.text, self.seed):
            is_words = self.tokens == "word"
            orders, length = ((0, 1, 2, 3, 5, 8), 40) if is_words else ((0, 1, 2, 4, 8, 16), 120)
            replies = {n: self.model.say(self.text, **self.walk(length, order=n)) for n in orders}
            self._written = (self.text, self.seed), replies
        return self._written[1]


class BackingOff(_CorpusPage):
    """The ladder of contexts for a phrase."""

    title = "Backoff"
    controls = Controls("Another phrase", edit="Edit", text_name="The text so far")

    def act(self, action: Action) -> None:
        super().act(action)
        self.is_typed &= action.kind != "try"

    def view(self) -> View:
        order = 5 if self.tokens == "word" else 6
        if not self.is_typed:
            self.text = self._phrase(order)
        prediction = self.predict(self.text, order=order)
        used, dropped = prediction.used, prediction.ladder[0].order - prediction.used.order
        if not used.order:
            caption = f"It knows none of this, so it picks from every {self.unit} that it has read."
        elif dropped:
            caption = f"It dropped {counted(dropped, self.unit)}, and has read the rest "
            caption += f"{times(used.count)}."
        else:
            caption = "It has read all of this, so it drops nothing. Try something stranger."
        return View(
            self.facts(order=order),
            f"What if the bot has never read these {self.unit}s together? Then it has no counts. "
            f"So it backs off: it drops the oldest {self.unit} and looks again.",
            "Press e and type a phrase that it cannot have read.",
            Ladder(prediction.ladder, odds_of(prediction), self.unit),
            caption,
            self.text,
        )

    def _phrase(self, order: int) -> str:
        """The first phrase that backs off to a context with a choice, or else the nearest to it."""
        best, best_rank = "", -1
        babble = self.phrases(order, 1 if self.tokens == "word" else 2)
        for phrase in chain(self.allowed(_ODD_PHRASES)[self.tries :], babble):
            found = self.predict(phrase, order=order)
            rank = 2 * found.backed_off + min(found.used.order, 2) + (len(found.candidates) > 1)
            if rank > best_rank:
                best, best_rank = phrase, rank
            if rank == 5:
                break
        return best or next(self.phrases(1, 0), "")


class Answering(_CorpusPage):
    """How one answer was chosen. A corpus that is only ever continued gives way to the lines."""

    title = "Answering"
    controls = Controls("Answer again", "Question", "Edit", text_name="You say")

    def __init__(self, settings: Settings, lines: FiveLines, text: str = "") -> None:
        super().__init__(settings, text)
        self._lines = lines
        self._corpus: Model | None = None

    def act(self, action: Action) -> None:
        super().act(action)
        self.is_typed &= action.kind != "adjust"
        self._corpus = self._corpus or self.model
        self.model = (
            self._corpus if self._corpus.corpus.traits.answers_prompts else self._lines.model
        )

    def view(self) -> View:
        if not self.is_typed:
            own = [each for each in self.model.prompts if each.endswith("?")][::-1]
            questions = [*own, *self.allowed(_QUESTIONS)] or list(self.model.prompts)
            self.text = questions[self.dial % len(questions)]
        reply = self.model.say(self.text, **self.keywords(mode="reply"))
        pieces = []
        for _, run in groupby(reply, lambda token: token.run):
            source = (tokens := list(run))[0].source
            name = ", ".join(one_line(part) for part in (source.speaker, source.title) if part)
            pieces.append(("".join(token.text for token in tokens), name))
        caption = "At no step does it understand you. It matches words and adds up points."
        if self.model is not self._corpus:
            caption = f"Nobody talks in the text you chat with, so this uses {self.model.title}."
        return View(
            self.facts(),
            "Rolling can carry on your words, but it cannot answer them. "
            "So the bot writes many replies, gives each a score, and says one of the best.",
            "Press e and ask about something that it has never heard of.",
            AnswerSteps(reply.stand_ins, reply.candidates, reply.reasons, pieces),
            caption,
            self.text,
        )


class LanguageModels(_CorpusPage):
    """Two texts with one ending get the same odds, which they would not from an LLM."""

    title = "What an LLM does differently"
    controls = Controls(edit="Edit", text_name="The second text starts")
    _first = _ending = ""

    def view(self) -> View:
        order = self.model.resolve(self.settings).order or 0
        if not self._first:
            self._first, second, self._ending = self._parts(order)
            self.text = self.text if self.is_typed else second
        whole = (start + self.gap + self._ending for start in (self._first, self.text))
        found = [(text, self.predict(text)) for text in whole]
        texts = [(self.with_context(text, each.used.order), odds_of(each)) for text, each in found]
        last = f"the last {counted(order, self.unit)}"
        if found[0][1].candidates == found[1][1].candidates:
            verdict = "Same ending, same chances. An LLM would notice the rest."
        else:
            verdict = "The underlined parts differ, so the chances do."
        words = counted(self.model.corpus.words, "word")
        differences = [
            ("Looks back at", last, "whole books at once"),
            ("Has read", words, "trillions of words"),
            ("Gets its chances", "by counting exact matches", "from a neural network"),
            ("On a new phrase", "drops the start of it", "uses what similar ones mean"),
            ("Then it", "rolls, with a temperature", "rolls, with a temperature"),
        ]
        return View(
            self.facts(),
            "A large language model (LLM), such as ChatGPT, also rolls for each word, or piece "
            "of a word. What differs is where its chances come from.",
            "Press e and type another start. Can you make the chances move?",
            Comparison(texts, verdict, differences),
            "That is the whole lesson. In the chat, F2 explains any word of a reply.",
            self.text,
        )

    def _parts(self, order: int) -> list[str]:
        """Two starts and one ending, if possible one after which the corpus has a choice."""
        if self.allowed(_NEEDS) == [*_NEEDS] and self.predict(_NEEDS[-1]).used.order == order:
            return [*_NEEDS]
        endings = list(islice(self.phrases(order, order), 20)) or [self.model.prompts[0]]
        ending = max(endings, key=lambda each: len(self.predict(each).candidates) > 1)
        starts = [*dict.fromkeys(self.phrases(order + 1, order + 1)), "1", "2"]
        return [starts[0], starts[len(starts) // 2], ending]
