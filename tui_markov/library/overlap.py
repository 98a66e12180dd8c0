"""Merge an export of a chat into a corpus that may already hold some of its messages.

A corpus keeps no dates, so a message is known by its text and its neighbours. An *overlap* is a
stretch of messages that both sides have in the same order. A message that is merely said again,
such as "ok", is in no overlap and is kept.

    stored   a b c d
    export       c d e a
    merged   a b c d e a
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tui_markov.corpus import Corpus, Passage
from tui_markov.reading.chats import exports

_Pairs = list[tuple[int, int]]
"""The messages of an overlap, each as its number in the stored corpus and in the export."""

_SEED = 3
"""The search for an overlap starts where this many messages in a row agree."""
_MOST_SEEDS = 4
"""Of a run that recurs, this many of the first and of the last occurrences are tried."""
_GAP = 3
"""An overlap goes on past this many messages that were edited or deleted."""
_SKIPS = sorted(((a, b) for a in range(_GAP + 1) for b in range(_GAP + 1) if a or b), key=sum)
_GAP_COST = 4
"""Gaps let chance string common words together, so each one discounts this many messages."""
_SURE_MESSAGES = 8
"""So many different messages in the same order are no coincidence, wherever they are."""
_SURE_CHARACTERS = 20
"""One message this long is no coincidence, if it ends one export and starts the other."""


def merged(stored: Corpus, export: Corpus) -> Corpus:
    """The stored corpus with the export's new messages, each beside those that it came with."""
    joined = Corpus.join([stored, export], stored.title)
    if not (export.traits.is_dialogue or export.format in exports.FORMATS):
        return joined
    old, new = list(stored), list(export)
    known = _Alignment(old, new).known_messages()
    if not known:
        return joined
    inserted: dict[int, list[Passage]] = defaultdict(list)
    before = known[min(known)]
    for number, message in enumerate(new):
        if number in known:
            before = known[number] + 1
        else:
            inserted[before].append(message)
    passages = [each for n, message in enumerate(old) for each in (*inserted.get(n, ()), message)]
    texts, roles, speakers, places = zip(*passages, *inserted[len(old)], strict=True)
    return Corpus.of(
        texts,
        title=joined.title,
        kind=joined.kind,
        format=joined.format,
        roles=roles,
        speakers=speakers,
        places=places,
    )


def _strength(pairs: _Pairs) -> int:
    gaps = sum(after != (old + 1, new + 1) for (old, new), after in pairwise(pairs))
    return len(pairs) - _GAP_COST * gaps


class _Alignment:
    """Texts are compared without their speakers, because a contact's name may have changed."""

    def __init__(self, old: Sequence[Passage], new: Sequence[Passage]) -> None:
        self._old, self._new = old, new
        # A paired message becomes None, so that none is paired twice.
        self._old_texts: list[str | None] = [message.text for message in old]
        self._new_texts: list[str | None] = [message.text for message in new]
        counts = Counter(self._old_texts)
        self._unique = {text: n for n, text in enumerate(self._old_texts) if counts[text] == 1}
        self._runs: dict[tuple[str | None, ...], list[int]] = defaultdict(list)
        for number in range(len(old)):
            self._runs[tuple(self._old_texts[number : number + _SEED])].append(number)

    def known_messages(self) -> dict[int, int]:
        """For each message of the export that is stored already, its number there."""
        known: dict[int, int] = {}
        for at in range(len(self._new)):
            if at in known:
                continue
            overlaps = (self._overlap(seed, at) for seed in self._seeds(at))
            for old, new in max(filter(self._is_real, overlaps), key=_strength, default=[]):
                known[new] = old
                self._old_texts[old] = self._new_texts[new] = None
        return known

    def _seeds(self, at: int) -> list[int]:
        """The stored messages that this one of the export may be."""
        runs = self._runs.get(tuple(self._new_texts[at : at + _SEED]), [])
        seeds = {*runs[:_MOST_SEEDS], *runs[-_MOST_SEEDS:], 0, len(self._old) - 1}
        seeds.add(self._unique.get(self._new_texts[at], 0))
        return [seed for seed in sorted(seeds) if self._agree(seed, at)]

    def _agree(self, old: int, new: int) -> bool:
        if not (0 <= old < len(self._old) and 0 <= new < len(self._new)):
            return False
        return self._old_texts[old] is not None and self._old_texts[old] == self._new_texts[new]

    def _overlap(self, old: int, new: int) -> _Pairs:
        earlier = list(self._follow(old, new, -1))
        return [*reversed(earlier), (old, new), *self._follow(old, new, 1)]

    def _follow(self, old: int, new: int, step: int) -> Iterator[tuple[int, int]]:
        """The pairs after this one, or with a `step` of -1 those before it."""
        while True:
            old, new = old + step, new + step
            if not self._agree(old, new):
                skipped = ((old + step * a, new + step * b) for a, b in _SKIPS)
                if not (resumed := next((p for p in skipped if self._resumes(*p, step)), None)):
                    return
                old, new = resumed
            yield old, new

    def _resumes(self, old: int, new: int, step: int) -> bool:
        """After a gap, one common message is not enough: it takes a rare one, or two."""
        if not self._agree(old, new):
            return False
        rare = self._new_texts[new] in self._unique and self._same_speaker(old, new)
        return rare or self._agree(old + step, new + step)

    def _same_speaker(self, old: int, new: int) -> bool:
        return self._old[old].speaker == self._new[new].speaker

    def _is_real(self, pairs: _Pairs) -> bool:
        """Whether the two sides hold the same messages here, and not just the same words."""
        texts = {self._new[new].text for _, new in pairs}
        if min(len(texts), _strength(pairs)) >= _SURE_MESSAGES:
            return True
        if not any(self._same_speaker(*pair) for pair in pairs):
            return False
        if len(pairs) == len(self._old):
            return True
        (old_first, new_first), (old_last, _) = pairs[0], pairs[-1]
        at_the_seam = (new_first == 0 or self._is_edge(old_first)) and self._is_edge(old_last + 1)
        if len(texts) == 1:
            return at_the_seam and len(texts.pop()) >= _SURE_CHARACTERS
        most_of_one_side = 2 * len(pairs) > min(len(self._old), len(self._new))
        return most_of_one_side or (at_the_seam and _strength(pairs) > 1)

    def _is_edge(self, old: int) -> bool:
        """Whether a stored file starts or ends just before this message."""
        return old in (0, len(self._old)) or self._old[old - 1].place != self._old[old].place
