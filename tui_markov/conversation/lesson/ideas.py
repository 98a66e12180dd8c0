"""The pages about the open corpus: order, backoff, answering, and what an LLM does differently."""

from itertools import chain, groupby

from tui_markov import Reply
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
from tui_markov.settings import Settings
from tui_markov.text import counted, one_line

_CERTAIN = 1 - 1e-9
_ODD_PHRASES = ("robots want a cup of", "the wifi will not be", "my robot is in the")
_NEEDS = ("I am thirsty, so", "I am freezing, so", "give me a")
_HABITS = ("cats eat", "dads wear", "warm")
"""Each is two starts, and the ending that they share. The second is for the five lines."""
_QUESTIONS = ("Do you like pizza?", "Where is the dog?", "I am so tired today")


class Order(Page):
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


class BackingOff(Page):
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
            f"So it backs off: it drops the oldest {self.unit} and looks again."
            + self.punctuation_note,
            "Press e and type a phrase that it cannot have read.",
            Ladder(prediction.ladder, odds_of(prediction), self.unit),
            caption,
            self.text,
        )

    def _phrase(self, order: int) -> str:
        """The first phrase that backs off to a context with a choice, or else the nearest to it."""
        best, best_rank = "", -1
        walk = self.walk(100, order=1 if self.tokens == "word" else 2)
        tokens = [token.word for token in self.model.say("", **walk)]
        runs = (self.gap.join(tokens[n : n + order]) for n in range(len(tokens) - order + 1))
        babble = (run for run in runs if END not in run)
        for phrase in chain(self.allowed(_ODD_PHRASES)[self.tries :], babble):
            found = self.predict(phrase, order=order)
            rank = 2 * found.backed_off + min(found.used.order, 2) + (len(found.candidates) > 1)
            if rank > best_rank:
                best, best_rank = phrase, rank
            if rank == 5:
                break
        return best or next(filter(str.strip, tokens), "")


class _DemandingPage(Page):
    """A page that uses the five lines if the corpus cannot show its idea."""

    uses_lines: bool | None = None

    def __init__(self, settings: Settings, lines: FiveLines, text: str = "") -> None:
        super().__init__(settings, text)
        self._lines = lines

    def act(self, action: Action) -> None:
        super().act(action)
        self.is_typed &= action.kind != "adjust" or not self.controls.adjust
        if self.uses_lines is None:
            self.uses_lines = not self.corpus_suits()
        if self.uses_lines:
            self.model = self._lines.model

    def corpus_suits(self) -> bool:
        raise NotImplementedError


class Answering(_DemandingPage):
    """How one answer was chosen."""

    title = "Answering"
    controls = Controls("Answer again", "Question", "Edit", text_name="You say")

    def corpus_suits(self) -> bool:
        return self.model.corpus.traits.answers_prompts and bool(
            self.model.say(self._questions()[0], **self.keywords(mode="reply")).reasons
        )

    def _questions(self) -> list[str]:
        """The text's own questions, or else one about the word that most often follows "the"."""
        own = [each for each in self.model.prompts if each.endswith("?")][::-1]
        if not own and (found := self.predict("the", order=1)).used.order:
            nouns = [each.token for each in found.candidates if each.token.isalpha()]
            own = self.allowed(tuple(f"What is the {noun}?" for noun in nouns[:1]))
        return [*own, *self.allowed(_QUESTIONS)] or list(self.model.prompts)

    def view(self) -> View:
        if not self.is_typed:
            questions = self._questions()
            self.text = questions[self.dial % len(questions)]
        reply = self.model.say(self.text, **self.keywords(mode="reply"))
        pieces = []
        for _, run in groupby(reply, lambda token: token.run):
            source = (tokens := list(run))[0].source
            name = ", ".join(one_line(part) for part in (source.speaker, source.title) if part)
            pieces.append(("".join(token.text for token in tokens), name))
        caption = "At no step does it understand you. It matches words and adds up points."
        if self.uses_lines:
            caption = f"The text you chat with cannot show this, so it uses {self.model.title}."
        return View(
            self.facts(),
            "Rolling can carry on your words, but it cannot answer them. "
            "So the bot writes many replies, gives each a score, and says one of the best.",
            "Press e and ask about something that it has never heard of.",
            AnswerSteps(reply.stand_ins, reply.candidates, reply.reasons, pieces),
            caption,
            self.text,
        )


class LanguageModels(_DemandingPage):
    """Two texts with one ending get the same odds, which they would not from an LLM."""

    title = "What an LLM does differently"
    controls = Controls(edit="Edit", text_name="The second text starts")

    def corpus_suits(self) -> bool:
        found = self.predict(_NEEDS[-1])
        return len(self.allowed(_NEEDS)) == 3 and not found.backed_off and len(found.candidates) > 1

    def view(self) -> View:
        if self.uses_lines:
            self.settings = self.settings.changed(order=1)
        order = self.model.resolve(self.settings).order or 0
        parts = _HABITS if self.uses_lines else _NEEDS
        first, second, ending = (each if self.allowed((each,)) else "…" for each in parts)
        self.text = self.text if self.is_typed else second
        whole = (f"{start} {ending}" for start in (first, self.text))
        found = [(text, self.predict(text)) for text in whole]
        texts = [(self.with_context(text, each.used.order), odds_of(each)) for text, each in found]
        last = f"the last {counted(order, self.unit).removeprefix('1 ')}"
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
