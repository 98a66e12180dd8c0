"""The public `Model`: a corpus, or a blend of several, with the methods that generate text."""

import math
import os
import random
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, Self

import numpy as np

from tui_markov.corpus import Corpus, Passage
from tui_markov.errors import SettingError
from tui_markov.index.index import Index
from tui_markov.index.learning import GrowingText
from tui_markov.index.loading import ExtendedIndexes, Indexes
from tui_markov.index.method_cache import method_cache
from tui_markov.index.tokenizers import TOKENIZERS, Tokenizer, default_tokenizer, tokenizer_named
from tui_markov.library import locate
from tui_markov.messages import LearnedMessage
from tui_markov.ngram.backoff import Backoff
from tui_markov.ngram.discounting import Counts
from tui_markov.ngram.kneser_ney import KneserNey
from tui_markov.ngram.perplexity import PLAIN_FORMATS, USUAL_ORDER, Score, scores
from tui_markov.ngram.predictor import Predictor
from tui_markov.ngram.sampler import Sampler
from tui_markov.ngram.table import count_table
from tui_markov.ngram.weighting import Weighting
from tui_markov.parts import MOST_PARTS, PartInfo, Parts
from tui_markov.progress import Progress, silent
from tui_markov.reading import read_text
from tui_markov.replies.ban import Ban
from tui_markov.replies.many import many_replies, many_sentences
from tui_markov.replies.names import as_one_reply, name_start
from tui_markov.replies.prediction import Prediction, predict
from tui_markov.replies.reply import Reply, ReplyInfo
from tui_markov.replies.respond import Turn, respond
from tui_markov.replies.suggestions import completion, starters
from tui_markov.replies.token import Candidate
from tui_markov.replies.voices import Voice, find_voice, partners_of, speaking_as, voices_of
from tui_markov.settings import Settings, setting
from tui_markov.text import printable

_PREDICTORS_KEPT = 4  # each has caches of its own, for one combination of settings


class Model:
    """Make one with `open`, `from_text` or `blend`. Settings are keywords of each method.

    Secrets such as phone numbers and passwords are not learned, unless `keep_secrets` is true.
    """

    def __init__(
        self, name: str, text: GrowingText, progress: Progress = silent, prompts: Sequence[str] = ()
    ) -> None:
        self.name = name
        self._text, self._prompts = text, tuple(prompts)
        self.title = self.corpus.title
        parts = text.parts.each if text.parts.is_blend else ()
        self.weights = {part.name or part.title: part.weight for part in parts} or {name: 1.0}
        """The corpora by name, as `blend` takes them."""
        self._tokenizer = TOKENIZERS[text.parts.chief.tokens]
        self._drop_caches()
        self._index(progress=progress)

    @classmethod
    def open(
        cls,
        name: str | os.PathLike[str] = "shakespeare",
        *,
        tokens: str | None = None,
        format: str | None = None,
        column: str | None = None,
        chat: str | None = None,
        keep_secrets: bool = False,
        progress: Progress = silent,
    ) -> Self:
        """Open a corpus of the library, a file, a folder or a saved model, with what it was taught.

        Its index is kept for next time.
        """
        tokenizer = tokenizer_named(tokens)
        origin = locate(name, format=format, column=column, chat=chat, keep_secrets=keep_secrets)
        if origin.parts and not tokenizer:
            tokenizer = TOKENIZERS[origin.parts.chief.tokens]
        read = partial(origin.read_original, progress)
        indexes = Indexes.open(origin.name, origin.fingerprint, read, tokenizer)
        parts = _one_part(indexes.corpus, tokenizer, origin.name, origin.keep_secrets)
        if origin.parts and origin.parts.is_blend:
            parts = origin.parts.changed(tokens=parts.chief.tokens, keeps_secrets=keep_secrets)
        text = GrowingText(indexes, parts)
        if messages := origin.learned():
            text.learn(messages)
        return cls(origin.name, text, progress, origin.prompts)

    @classmethod
    def from_text(
        cls,
        text: str | Iterable[str | Passage],
        *,
        tokens: str | None = None,
        format: str | None = None,
        column: str | None = None,
        title: str = "text",
        keep_secrets: bool = False,
    ) -> Self:
        """Learn a string, or an iterable of passages. Nothing is written to disk."""
        tokenizer = tokenizer_named(tokens)
        if isinstance(text, str):
            corpus = read_text(text, title=title, format=format, column=column)
        else:
            from tui_markov.reading.items import read_items

            corpus = read_items(text, title, format, column)
        del text  # unless the caller keeps it, its memory is free for the index
        if not keep_secrets:
            from tui_markov.redaction import redact

            corpus = redact(corpus)[0]
        parts = _one_part(corpus, tokenizer, "", keep_secrets)
        return cls(title, GrowingText(Indexes(corpus), parts))

    @classmethod
    def blend(
        cls,
        weights: Mapping[Any, float],
        *,
        keep_secrets: bool = False,
        progress: Progress = silent,
    ) -> "Model":
        """Mix the probabilities of models, or of corpora by name: `Model.blend({a: 1, b: 2})`.

        While an earlier blend of the same parts is alive, this reuses its index.
        """
        open = partial(cls.open, keep_secrets=keep_secrets, progress=progress)
        models = [(m if isinstance(m, Model) else open(m), w) for m, w in _checked(weights)]
        if len(models) == 1:
            return models[0][0]
        if sum(len(model._text.parts.each) for model, _ in models) > MOST_PARTS:
            raise SettingError(
                f"A blend takes up to {MOST_PARTS} corpora, with those of its parts."
            )
        title = " + ".join(model.title for model, _ in models)
        text = GrowingText.blend([(model._text, weight) for model, weight in models], title)
        prompts = [model.prompts[n] for n in (0, -1) for model, _ in models]
        return cls(title, text, progress, list(dict.fromkeys(prompts))[:4])

    def learn(self, text: str, speaker: str | None = None) -> bool:
        """Add one passage, which the next reply can use. Nothing is written to disk.

        Return False if it is blank, or was left out as a secret. In a blend it joins the heaviest
        part. Replies that were begun earlier go on as if it had not been learned.
        """
        message = LearnedMessage.checked(text, speaker)
        if not message.text:
            return False
        is_learned = self._text.learn([message])
        self._drop_caches()
        return is_learned

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one file that `open` reads on any machine. It never holds the model's secrets."""
        from tui_markov.library.saving import save

        save(path, self.corpus, self._text.parts)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds the text, and the index is built again."""
        corpus = replace(self.corpus, secret_hashes=())
        return _unpickled, (type(self), self.name, corpus, self._text.parts, self._prompts)

    def __repr__(self) -> str:
        return f"<Model of {self.title}>"

    @property
    def corpus(self) -> Corpus:
        """The text, with what has been learned at its end."""
        return self._text.indexes.corpus

    @property
    def learned(self) -> list[LearnedMessage]:
        """Each message that it was taught, less its secrets, which may leave an empty text."""
        return self._text.learned

    @property
    def prompts(self) -> tuple[str, ...]:
        """A few prompts that suit the corpus."""
        return self._prompts or self._starters(self._index())

    @property
    def voices(self) -> list[Voice]:
        """The speakers, those with most words first."""
        return self._voices(self._index())

    def partners(self, voice: str) -> list[Voice]:
        """The other speakers, those first who most often talk with this one."""
        return partners_of(self._index(), self.voices, find_voice(self.voices, voice, self.title))

    def resolve(self, settings: Settings) -> Settings:
        """Fill in the tokens and the order where the settings leave them to the corpus."""
        tokenizer = tokenizer_named(settings.tokens) or self._tokenizer
        order = tokenizer.order_for(self.corpus) if settings.order is None else settings.order
        return replace(settings, tokens=tokenizer.name, order=order)

    def prepare(self, progress: Progress = silent, **settings: Any) -> None:
        """Build what these settings need now, with progress, so that the first reply is quick."""
        chosen = self._settings(settings)
        index = self._index(chosen.tokens, progress)
        if chosen.smoothing == "kneser-ney":
            progress("Counting contexts", None)
            self._smoothed(index, chosen.voice).discounts_up_to(chosen.order or 0, progress)
        self._predictor(chosen)

    def say(self, prompt: str = "", **settings: Any) -> Reply:
        """Answer or continue a prompt. Iterate over the reply for its tokens, or take `.text`."""
        return self.respond(prompt, (), **settings)

    def respond(self, prompt: str, turns: Sequence[Turn], /, **settings: Any) -> Reply:
        """`say`, after these turns of a conversation."""
        chosen = self._settings(settings)
        return respond(self._predictor(chosen), self._info(prompt, chosen), turns)

    def say_many(self, prompt: str, n: int, /, **settings: Any) -> Iterator[Reply]:
        """Up to `n` different replies. With no prompt they are new sentences, or new names."""
        chosen = self._settings(settings)
        return many_replies(self._predictor(chosen), self._info(prompt, chosen), _count(n))

    def names(self, prompt: str, n: int, said: Collection[str], /, **settings: Any) -> Reply:
        """One reply of `n` new names that were not `said`. The prompt may be how they start."""
        predictor = self._predictor(chosen := self._settings(settings))
        info = self._info(name_start(predictor.index, printable(prompt)), chosen)
        return as_one_reply(predictor, info, many_replies(predictor, info, 4 * n), n, said)

    def sentences(self, n: int, **settings: Any) -> list[str]:
        """`n` different new sentences, or fewer if the corpus is too small to give so many."""
        chosen, is_seeded = self._settings(settings), settings.get("seed") is not None
        return many_sentences(self._predictor(chosen), self._info("", chosen), _count(n), is_seeded)

    def next_tokens(self, context: str, **settings: Any) -> dict[str, float]:
        r"""The next token's distribution, likeliest first. `\n` is the end of a passage.

        With Kneser-Ney, `<unknown token>` stands for all the tokens that the corpus lacks.
        """
        candidates = self.predict(context, **settings).candidates
        return {each.token: each.after for each in candidates if each.after}

    def predict(self, context: str, drawn: Sequence[Candidate] = (), **settings: Any) -> Prediction:
        """`next_tokens` with counts and the backoff ladder. `drawn` follow the context."""
        chosen = self._settings(settings)
        return predict(self._predictor(chosen), printable(context), drawn, chosen.ban)

    def table(self, **settings: Any) -> dict[str, dict[str, float]]:
        """{context: {next token: count}} for every context of the corpus, or of the voice."""
        predictor = self._predictor(chosen := self._settings(settings))
        table = count_table(predictor.index, predictor.order, predictor.weighting)
        return Ban(chosen.ban).table_without(table, predictor.index.tokenizer.gap)

    def score(self, text: str | Corpus, order: int | None = USUAL_ORDER, **options: Any) -> Score:
        """How well Kneser-Ney predicts a text. It takes the keywords of `scores`."""
        (score,) = self.scores(text, [USUAL_ORDER if order is None else order], **options).values()
        return score

    def scores(
        self,
        text: str | Corpus,
        orders: Iterable[int] = (),
        *,
        format: str | None = None,
        column: str | None = None,
        progress: Progress = silent,
        **settings: Any,
    ) -> dict[int, Score]:
        """{order: score}, by default for a range of orders. The sampler and guard are ignored."""
        chosen, wanted = self._settings(settings), {setting("order").check(n) for n in orders}
        counts = self._smoothed(self._index(chosen.tokens, progress), chosen.voice)
        if isinstance(text, str):
            if not (format or column) and self.corpus.format in PLAIN_FORMATS:
                format = self.corpus.format
            text = read_text(text, title="The text to score", format=format, column=column)
        return scores(counts, text, wanted, progress)

    def complete(self, draft: str, **settings: Any) -> str:
        """The likeliest few words to put after a draft."""
        chosen, draft = self._settings(settings), printable(draft)
        words = completion(self._predictor(chosen), draft)
        return "" if Ban(chosen.ban).forbids(draft, words) else words

    def restore(self, record: dict[str, Any]) -> Reply | None:
        """Bring back a reply from its `record()`, unless the corpus has lost any of its sources."""
        settings, indexes = Settings(**record["settings"]), self._text.indexes
        if (steps := Reply.steps_in(self._index(settings.tokens, indexes=indexes), record)) is None:
            return None
        return Reply.from_record(self._predictor(settings, indexes), record, steps)

    def _index(
        self,
        tokenizer_name: str | None = None,
        progress: Progress = silent,
        indexes: ExtendedIndexes | None = None,
    ) -> Index:
        """`indexes` are those of one moment, for a caller that needs two indexes to agree."""
        tokenizer = tokenizer_named(tokenizer_name) or self._tokenizer
        return (indexes or self._text.indexes).get(tokenizer, progress)

    def _drop_caches(self) -> None:
        """Each is keyed by the text as it was, so this only frees what learning has outdated."""
        self._predictors = method_cache(self._new_predictor, _PREDICTORS_KEPT)
        self._counts = lru_cache(len(TOKENIZERS))(Counts)
        self._voices, self._starters = lru_cache(1)(voices_of), lru_cache(1)(starters)

    def _settings(self, given: dict[str, Any]) -> Settings:
        settings = self.resolve(Settings().changed(**given))
        if settings.voice:
            voice = find_voice(self.voices, settings.voice, self.title)
            settings = replace(settings, voice=voice.name)
        seed = random.SystemRandom().randrange(10**9) if settings.seed is None else settings.seed
        return replace(settings, seed=seed)

    def _info(self, prompt: str, settings: Settings) -> ReplyInfo:
        return ReplyInfo(printable(prompt), settings.mode, settings, settings.voice or self.title)

    def _predictor(self, settings: Settings, indexes: ExtendedIndexes | None = None) -> Predictor:
        choices = settings.order or 0, Sampler.of(settings), settings.smoothing, settings.voice
        return self._predictors(indexes or self._text.indexes, settings.tokens, *choices)

    def _new_predictor(
        self,
        indexes: ExtendedIndexes,
        tokens: str | None,
        order: int,
        sampler: Sampler,
        smoothing: str,
        voice: str | None,
    ) -> Predictor:
        index, parts = self._index(tokens, indexes=indexes), self._text.parts
        if smoothing == "kneser-ney":
            return KneserNey(self._smoothed(index, voice), order, sampler)
        weighting = None
        if voice:
            voices = self._voices(self._index(indexes=indexes))
            weighting = speaking_as(index, find_voice(voices, voice, self.title))
        elif parts.is_blend:
            owners = index.by_position(parts.by_passage(len(index.corpus)))
            weights = np.array([part.weight for part in parts.each])
            weighting = Weighting(owners, weights / weights.sum())
        return Backoff(index, order, sampler, weighting)

    def _smoothed(self, index: Index, voice: str | None) -> Counts:
        """Kneser-Ney's counts. They have no weights, so a blend or a voice is an error."""
        if self._text.parts.is_blend or voice:
            raise SettingError(
                f"Kneser-Ney works on one whole corpus, not on a {'voice' if voice else 'blend'}. "
                f"{'Leave voice out' if voice else 'Choose one corpus'}, or generate with backoff."
            )
        return self._counts(index)


def _one_part(corpus: Corpus, tokenizer: Tokenizer | None, name: str, keeps_secrets: bool) -> Parts:
    tokens = (tokenizer or default_tokenizer(corpus)).name
    return Parts(
        [PartInfo(corpus.title, 1.0, corpus.kind, corpus.format, tokens, name, keeps_secrets)]
    )


def _unpickled(
    cls: type[Model], name: str, corpus: Corpus, parts: Parts, prompts: Sequence[str]
) -> Model:
    return cls(name, GrowingText(Indexes(corpus), parts), prompts=prompts)


def _count(n: int) -> int:
    if not isinstance(n, int) or n < 0:
        raise SettingError(f"The number of replies must be a whole number, 0 or more, not {n!r}.")
    return n


def _checked(weights: Mapping[Any, float]) -> list[tuple[Any, float]]:
    """The parts of a blend that have any weight."""
    for weight in weights.values():
        if not isinstance(weight, int | float) or not 0 <= weight < math.inf:
            raise SettingError(f"A weight must be a number of 0 or more, not {weight!r}.")
    parts = [(key, float(weight)) for key, weight in weights.items() if weight]
    if not 0 < len(parts) <= MOST_PARTS:
        raise SettingError(f"A blend takes 1 to {MOST_PARTS} corpora with a weight above 0.")
    return parts
