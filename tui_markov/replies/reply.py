"""The public `Reply`: its text and tokens, how it was made, and how it is saved and rewritten."""

import operator
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cached_property
from itertools import chain, islice
from random import Random
from typing import Any, NamedTuple, Self, SupportsIndex, overload

import numpy as np

from tui_markov.errors import SettingError
from tui_markov.index.arrays import SEPARATOR, Ints
from tui_markov.index.index import Index
from tui_markov.ngram.copying import copy_limit, longest_copy
from tui_markov.ngram.predictor import Predictor
from tui_markov.ngram.steps import CHOSEN, Steps
from tui_markov.replies.ban import Ban
from tui_markov.replies.continuation import step_to, walk_to_end
from tui_markov.replies.fitting import fitted
from tui_markov.replies.generated import Generated
from tui_markov.replies.limits import has_limits
from tui_markov.replies.relocating import landmarks, relocated
from tui_markov.replies.token import Candidate, Token
from tui_markov.settings import Settings

_MEMORY = 256  # tokens of the text so far that a branch or an extension starts from
_UNEXPLAINED: dict[str, Any] = {
    "quoted": None,
    "candidates": 1,
    "keywords": (),
    "reasons": (),
    "stand_ins": (),
}


class StandIn(NamedTuple):
    """One keyword of the prompt, and the word that the reply has for it."""

    keyword: str
    seen: bool
    """Whether the corpus has the word."""
    used: str | None
    """The word itself, the word of the reply that stands in for it, or None."""


@dataclass(frozen=True)
class ReplyInfo:
    """All that is known about a reply apart from its steps. The fields are keys of its record."""

    prompt: str
    mode: str
    """`reply` or `continue`."""
    settings: Settings
    """With tokens, order and seed filled in."""
    speaker: str
    keywords: tuple[str, ...] = ()
    candidates: int = 1
    quoted: bool | None = None
    """If it is None, `Reply.quoted` works it out from the text."""
    mended: dict[int, str] = field(default_factory=dict)
    """By token number: its spelling with a capital or a full stop, or without a stray quote."""
    reasons: tuple[str, ...] = ()
    stand_ins: tuple[StandIn, ...] = ()


class Reply:
    """What the model said. Iterate over it, index it or slice it for its tokens.

    An answer is chosen whole. A continuation of a length that the settings give is drawn as it is
    read, and `text`, `len` and a negative index draw all of it.
    """

    def __init__(self, predictor: Predictor, info: ReplyInfo, blocks: Iterable[Steps]) -> None:
        self.prompt = info.prompt
        self.mode = info.mode
        self.settings = info.settings
        self.seed = info.settings.seed
        self.speaker = info.speaker
        self.keywords = info.keywords
        self.candidates = info.candidates
        """The reply is the best of this many."""
        self.reasons = info.reasons
        """The features that did most to make it the best."""
        self.stand_ins = info.stand_ins
        self.lead = info.prompt if info.mode == "continue" else ""
        """The text before the first token."""
        self._predictor, self._index, self._info = predictor, predictor.index, info
        self._generated = Generated(predictor, self.lead, blocks, info.mended)
        self._tokens: list[Token] = []  # those that indexing has reached
        self._later_tokens = iter(self)

    @cached_property
    def text(self) -> str:
        pieces = (spelled.replace(SEPARATOR, "") for _, spelled in self._generated.spelled())
        return self.lead + "".join(pieces)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Reply to {self.prompt!r}: {self.mode}, seed {self.seed}>"

    def __iter__(self) -> Iterator[Token]:
        return _tokens_of(self._generated)

    def __len__(self) -> int:
        return len(self._generated.steps)

    @overload
    def __getitem__(self, key: SupportsIndex) -> Token: ...
    @overload
    def __getitem__(self, key: slice) -> list[Token]: ...
    def __getitem__(self, key: SupportsIndex | slice) -> Token | list[Token]:
        """As for a list. Tokens are drawn only as far as the key needs."""
        if not isinstance(key, slice):
            number = self._number(key)
            return self._first_tokens(number + 1)[number]
        is_open = key.stop is None or min(key.start or 0, key.stop, key.step or 1) < 0
        return self._first_tokens(len(self) if is_open else key.stop)[key]

    @property
    def steps(self) -> Steps:
        """Its path through the corpus."""
        return self._generated.steps

    @cached_property
    def sources(self) -> int:
        """The number of passages that the tokens came from."""
        return len(np.unique(self._index.passages(self._generated.steps.positions)))

    @cached_property
    def longest_copy(self) -> int:
        """The most words in a run that the corpus has too."""
        ids = self._ids
        return longest_copy(self._index, ids.tolist(), self._index.word_ends(ids).tolist())

    @cached_property
    def quoted(self) -> bool:
        """Whether the model copied most of its words in one run, or more than `max_copy`."""
        if self._info.quoted is not None:
            return self._info.quoted
        words = int(self._index.word_ends(self._ids).sum())
        is_mostly = self.longest_copy > copy_limit(words, words)
        is_mostly &= words > self._predictor.order + 1
        return is_mostly or 0 < self.settings.max_copy < self.longest_copy

    def cut(self, size: int) -> "Reply":
        """A reply of the tokens `self[:size]` alone."""
        size = max(size + len(self), 0) if size < 0 else size
        return self._rewritten([self._generated.slice(0, size)], size)

    def branch(self, number: int, candidate: Candidate) -> "Reply":
        """Keep the tokens before this one, put the candidate there, and draw the rest again."""
        number = self._number(number)
        text = self.cut(number).text
        if Ban(self.settings.ban).forbids(text + self._index.tokenizer.gap, candidate.token):
            raise SettingError(f"{candidate.token!r} is banned here. Choose another candidate.")
        recent = self._generated.ids_before(number, _MEMORY)
        rng = Random(f"{self.seed} {number} {candidate.id}")
        chosen = step_to(self._predictor, recent, candidate.id, rng)
        chosen.flags[:] = self._generated.slice(number, number + 1).flags & CHOSEN
        predictor, kept = self._predictor, self._generated.slice(0, number)
        if has_limits(self.settings):
            is_brief = self.mode == "reply"
            added = fitted(predictor, text, recent, self.settings, rng, chosen, is_brief=is_brief)
            return self._rewritten([kept, added.steps], number, added.mended, **_UNEXPLAINED)
        rest = walk_to_end(predictor, [*recent, candidate.id], self._more(), rng, after=chosen)
        return self._rewritten(chain([kept, chosen], rest), number, **_UNEXPLAINED)

    def extended(self) -> "Reply":
        """The same tokens, and then more. It has no `max_chars`."""
        size, rng = len(self), Random(f"{self.seed} {len(self)}")
        recent = self._generated.ids_before(size, _MEMORY)
        more = replace(self._more(), min_words=0)
        rest = walk_to_end(self._predictor, recent, more, rng, extending=True)
        blocks, settings = (
            chain([self._generated.steps], rest),
            replace(self.settings, max_chars=None),
        )
        return self._rewritten(blocks, size, quoted=None, settings=settings)

    def with_ban(self, ban: Sequence[str]) -> "Reply":
        """The same tokens, with another ban on what `branch` and `extended` add."""
        settings = self.settings.changed(ban=ban)
        return self._rewritten([self._generated.steps], len(self), settings=settings)

    def facts(self) -> dict[str, Any]:
        """What `say --json` prints."""
        names = ("text", "mode", "seed", "quoted", "speaker", "keywords", "candidates", "sources")
        facts = {name: getattr(self, name) for name in (*names, "longest_copy", "reasons")}
        facts["stand_ins"] = [each._asdict() for each in self.stand_ins]
        return facts | {"tokens": [token.facts() for token in self]}

    def record(self) -> dict[str, Any]:
        """All that `Model.restore` needs to bring the reply back, as plain data."""
        steps = self._generated.steps
        columns = np.diff(steps.positions, prepend=0), steps.orders, steps.flags
        return asdict(self._info) | {
            "steps": [column.tolist() for column in columns],
            "fingerprint": self._index.checksum,
            "passages": landmarks(self._index, steps),
        }

    @staticmethod
    def steps_in(index: Index, record: dict[str, Any]) -> Steps | None:
        """A record's steps in this index, or None if that no longer has their passages."""
        moves, orders, flags = record["steps"]
        steps = Steps.of(np.cumsum(moves).tolist(), orders, flags)
        return relocated(index, steps, str(record["fingerprint"]), record.get("passages", ()))

    @classmethod
    def from_record(cls, predictor: Predictor, record: dict[str, Any], steps: Steps) -> Self:
        saved = {each.name: record[each.name] for each in fields(ReplyInfo) if each.name in record}
        info = replace(
            ReplyInfo(**saved),
            settings=Settings().changed(**record["settings"]),
            keywords=tuple(record["keywords"]),
            reasons=tuple(record.get("reasons", ())),
            stand_ins=tuple(StandIn(*each) for each in record.get("stand_ins", ())),
            mended={int(number): text for number, text in record["mended"].items()},
        )
        return cls(predictor, info, [steps])

    @property
    def _ids(self) -> Ints:
        return self._index.ids[self._generated.steps.positions]

    def _number(self, key: SupportsIndex) -> int:
        """A token's number from 0, given an index that may count from the end."""
        number = operator.index(key)
        number += len(self) if number < 0 else 0
        is_known = 0 <= number < len(self._tokens)
        if not is_known and (number < 0 or not self._generated.slice(number, number + 1)):
            raise IndexError(f"The reply has {len(self)} tokens, so it has no token {key}.")
        return number

    def _first_tokens(self, count: int) -> list[Token]:
        """At least `count` tokens, or else all of them."""
        missing = min(count, sys.maxsize) - len(self._tokens)
        self._tokens += islice(self._later_tokens, max(missing, 0))
        return self._tokens

    def _more(self) -> Settings:
        """The settings for adding to this reply: an answer grows by a sentence."""
        return replace(self.settings, sentences=1) if self.mode == "reply" else self.settings

    def _rewritten(
        self,
        blocks: Iterable[Steps],
        kept: int,
        added: dict[int, str] | None = None,
        **changes: Any,
    ) -> "Reply":
        """A reply that starts with `kept` of these tokens. `added` mends the tokens after them."""
        mended = {number: text for number, text in self._info.mended.items() if number < kept}
        mended |= {kept + number: text for number, text in (added or {}).items()}
        return Reply(self._predictor, replace(self._info, mended=mended, **changes), blocks)


def _tokens_of(generated: Generated) -> Iterator[Token]:
    number, run, last = 0, -1, -1
    for block, spelled in generated.spelled():
        columns = block.positions.tolist(), block.orders.tolist(), block.flags.tolist()
        for text, position, order, flags in zip(spelled.split(SEPARATOR), *columns, strict=False):
            run += position != last + 1
            yield Token(text, order, run, position, flags, number, generated)
            number, last = number + 1, position
