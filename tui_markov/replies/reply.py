"""A reply: lazy, iterable, and able to explain, store and rewrite itself."""

import threading
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cached_property, partial
from itertools import chain, count, islice, takewhile
from random import Random
from typing import Any, NamedTuple, Self

import numpy as np

from tui_markov.corpus import BOUNDARY
from tui_markov.errors import SettingError
from tui_markov.index.arrays import SEPARATOR
from tui_markov.index.vocabulary import BOUNDARY_ID
from tui_markov.ngram.guard import longest_copy
from tui_markov.ngram.novelty import copy_limit
from tui_markov.ngram.predictor import Predictor
from tui_markov.ngram.steps import CHOSEN, FRESH, Steps
from tui_markov.replies.ban import Ban
from tui_markov.replies.continuation import carry_on, opening_of, place
from tui_markov.replies.spelling import spell
from tui_markov.replies.token import Candidate, Token
from tui_markov.settings import Settings

_MEMORY = 256  # tokens of the text so far that the model and the copy guard are shown
_UNEXPLAINED = {"keywords": (), "reasons": (), "stand_ins": ()}


class StandIn(NamedTuple):
    """What became of one keyword of the prompt."""

    keyword: str
    seen: bool
    """Whether the corpus has the word."""
    used: str | None
    """The word itself, the word of the reply that stands in for it, or None."""


@dataclass(frozen=True)
class Occasion:
    """What was asked, and how it was taken."""

    prompt: str
    mode: str
    """`reply` or `continue`."""
    settings: Settings
    """With tokens, order and seed filled in."""
    speaker: str
    keywords: tuple[str, ...] = ()
    candidates: int = 1
    quoted: bool | None = None
    """None where the text itself has to tell."""
    mended: dict[int, str] = field(default_factory=dict)
    """By token number: its spelling with a capital or a full stop, or without a stray quote."""
    reasons: tuple[str, ...] = ()
    stand_ins: tuple[StandIn, ...] = ()


class Reply:
    """What the model said. Its tokens are generated as they are read."""

    def __init__(self, model: Predictor, occasion: Occasion, blocks: Iterable[Steps]) -> None:
        self.prompt = occasion.prompt
        self.mode = occasion.mode
        self.settings = occasion.settings
        self.seed = occasion.settings.seed
        self.speaker = occasion.speaker
        self.keywords = occasion.keywords
        self.candidates = occasion.candidates
        """The reply is the best of this many."""
        self.reasons = occasion.reasons
        """The features that did most to make it the best."""
        self.stand_ins = occasion.stand_ins
        self.lead = occasion.prompt if occasion.mode == "continue" else ""
        """The text before the first token."""
        self._model, self._index, self._occasion = model, model.index, occasion
        self._pending = filter(None, blocks)
        self._blocks: list[Steps] = []
        self._starts = [0]  # of each block, and of the one to come
        self._tokens: list[Token] = []
        self._lock = threading.Lock()

    @cached_property
    def text(self) -> str:
        pieces = (spelled.replace(SEPARATOR, "") for _, spelled in self._spelled())
        return self.lead + "".join(pieces)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Reply to {self.prompt!r}: {self.mode}, seed {self.seed}>"

    def __iter__(self) -> Iterator[Token]:
        number, run, last = 0, -1, -1
        for block, spelled in self._spelled():
            columns = block.positions.tolist(), block.orders.tolist(), block.flags.tolist()
            for text, position, order, flags in zip(
                spelled.split(SEPARATOR), *columns, strict=False
            ):
                run += position != last + 1
                recall = partial(self._recent, number, self._model.order)
                yield Token(text, order, run, position, flags, self._model, recall)
                number, last = number + 1, position

    def __len__(self) -> int:
        return len(self._steps)

    def __getitem__(self, number: int) -> Token:
        """One token, generating no further than it."""
        number = number + len(self) if number < 0 else number
        self._tokens += islice(self._unread, max(number + 1 - len(self._tokens), 0))
        return self._tokens[number]

    @cached_property
    def sources(self) -> int:
        """The number of passages that the tokens came from."""
        return len(np.unique(self._index.passages(self._steps.positions)))

    @cached_property
    def longest_copy(self) -> int:
        """The most words in a run that the corpus has too."""
        ids = self._index.ids[self._steps.positions]
        return longest_copy(self._index, ids.tolist(), self._index.word_ends(ids).tolist())

    @cached_property
    def quoted(self) -> bool:
        """Whether the model copied most of its words in one run, or more than `max_copy`."""
        if self._occasion.quoted is not None:
            return self._occasion.quoted
        words = int(self._index.word_ends(self._index.ids[self._steps.positions]).sum())
        is_mostly = words > self._model.order + 1 and self.longest_copy > copy_limit(words, words)
        return is_mostly or 0 < self.settings.max_copy < self.longest_copy

    def cut(self, size: int) -> "Reply":
        """The first `size` tokens alone."""
        return self._rewritten([self._slice(0, size)], size)

    def branch(self, number: int, candidate: Candidate) -> "Reply":
        """Keep the tokens before this one, put the candidate there, and go on forwards."""
        said = self.cut(number).text + " " * (self._index.tokens == "word")
        if Ban(self.settings.ban).forbids(said, candidate.token):
            raise SettingError(f"{candidate.token!r} is banned here. Choose another candidate.")
        recent, rng = self._recent(number, _MEMORY), Random(f"{self.seed} {number} {candidate.id}")
        chosen = place(self._model, recent, candidate.id, rng)
        chosen.flags[:] = self._slice(number, number + 1).flags & CHOSEN
        rest = carry_on(self._model, [*recent, candidate.id], self._more(), rng, after=chosen)
        blocks = chain([self._slice(0, number), chosen], rest)
        return self._rewritten(blocks, number, quoted=None, candidates=1, **_UNEXPLAINED)

    def extended(self) -> "Reply":
        """The same tokens, and then more."""
        size, rng = len(self), Random(f"{self.seed} {len(self)}")
        rest = carry_on(self._model, self._recent(size, _MEMORY), self._more(), rng, onwards=True)
        return self._rewritten(chain([self._steps], rest), size, quoted=None)

    def with_ban(self, ban: Sequence[str]) -> "Reply":
        """The same tokens, with another ban on what `branch` and `extended` add."""
        return self._rewritten([self._steps], len(self), settings=self.settings.changed(ban=ban))

    def facts(self) -> dict[str, Any]:
        """What `say --json` prints."""
        names = ("text", "mode", "seed", "quoted", "speaker", "keywords", "candidates", "sources")
        facts = {name: getattr(self, name) for name in (*names, "longest_copy", "reasons")}
        facts["stand_ins"] = [each._asdict() for each in self.stand_ins]
        return facts | {"tokens": [token.facts() for token in self]}

    def record(self) -> dict[str, Any]:
        """All that `Model.restore` needs to bring the reply back, as plain data."""
        steps = self._steps
        columns = np.diff(steps.positions, prepend=0), steps.orders, steps.flags
        return asdict(self._occasion) | {
            "steps": [column.tolist() for column in columns],
            "fingerprint": self._index.fingerprint,
        }

    @classmethod
    def from_record(cls, model: Predictor, record: dict[str, Any]) -> Self:
        moves, orders, flags = record["steps"]
        occasion = replace(
            Occasion(
                **{each.name: record[each.name] for each in fields(Occasion) if each.name in record}
            ),
            settings=Settings().changed(**record["settings"]),
            keywords=tuple(record["keywords"]),
            reasons=tuple(record.get("reasons", ())),
            stand_ins=tuple(StandIn(*each) for each in record.get("stand_ins", ())),
            mended={int(number): text for number, text in record["mended"].items()},
        )
        return cls(model, occasion, [Steps.of(np.cumsum(moves).tolist(), orders, flags)])

    @cached_property
    def _steps(self) -> Steps:
        return Steps.join(list(self._all_blocks()))

    @cached_property
    def _unread(self) -> Iterator[Token]:
        return iter(self)

    @cached_property
    def _opening(self) -> list[int]:
        return opening_of(self._model, self.lead)

    def _generate(self, number: int) -> bool:
        """Whether there is a block with this number, which is at most one past the last made."""
        if number >= len(self._blocks):
            with self._lock:
                if number == len(self._blocks) and (block := next(self._pending, None)):
                    self._starts.append(self._starts[-1] + len(block))
                    self._blocks.append(block)
        return number < len(self._blocks)

    def _all_blocks(self) -> Iterator[Steps]:
        return (self._blocks[number] for number in takewhile(self._generate, count()))

    def _spelled(self) -> Iterator[tuple[Steps, str]]:
        before, done = self.lead[-1:], 0
        for block in self._all_blocks():
            spelled = spell(self._index, block, before)
            for number, text in self._occasion.mended.items():
                if 0 <= number - done < len(block):
                    pieces = spelled.split(SEPARATOR)
                    piece = pieces[number - done]
                    pieces[number - done] = piece.removesuffix(piece.lstrip()) + text
                    spelled = SEPARATOR.join(pieces)
            yield block, spelled
            ended = self._index.ids[block.positions[-1]] == BOUNDARY_ID
            before = BOUNDARY if ended else spelled.rstrip(SEPARATOR)[-1:] or before
            done += len(block)

    def _slice(self, start: int, stop: int) -> Steps:
        """Some steps, without generating past them."""
        parts = []
        for number in takewhile(self._generate, count(bisect_right(self._starts, start) - 1)):
            at = self._starts[number]
            parts.append(self._blocks[number][max(start - at, 0) : max(stop - at, 0)])
            if self._starts[number + 1] >= stop:
                break
        return Steps.join(parts)

    def _recent(self, number: int, most: int) -> list[int]:
        """The ids that the token with this number follows, back to the start of their sentence."""
        start = max(number - most, 0)
        steps = self._slice(start, number + 1)
        ids: list[int] = self._index.ids[steps.positions[: number - start]].tolist()
        if len(fresh := np.flatnonzero(steps.flags & FRESH)):
            return ids[fresh[-1] :]
        return ids if start else self._opening + ids

    def _more(self) -> Settings:
        """The settings for adding to this reply: an answer grows by a sentence."""
        return replace(self.settings, sentences=1) if self.mode == "reply" else self.settings

    def _rewritten(self, blocks: Iterable[Steps], kept: int, **changes: Any) -> "Reply":
        mended = {number: text for number, text in self._occasion.mended.items() if number < kept}
        return Reply(self._model, replace(self._occasion, mended=mended, **changes), blocks)
