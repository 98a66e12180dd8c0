"""Leave the secrets out of messages that come one at a time, after a corpus that is redacted.

Messages are held to the rules of a chat, whatever the corpus is. They never change the corpus.
"""

from collections.abc import Sequence
from itertools import count

from tui_markov.corpus import Corpus
from tui_markov.messages import LearnedMessage
from tui_markov.redaction.cutting import cut
from tui_markov.redaction.finding import secrets_in
from tui_markov.redaction.labels import neutral_name, secret_kinds
from tui_markov.redaction.lines import Lines
from tui_markov.redaction.repeats import NEAR, hashes_of

_ENDING_BYTES = 2000  # of the corpus, which may end in a question that a message answers


class Screen:
    """Remembers the messages that it was given, since one can give away the secret in another."""

    def __init__(self, corpus: Corpus) -> None:
        ending = corpus.text(len(corpus.data) - _ENDING_BYTES, len(corpus.data) - 1)
        self._ending = ending.replace("\0", "\n").strip()
        self._corpus_hashes = self._hashes = frozenset(corpus.secret_hashes)
        self._taken = {speaker.name.casefold() for speaker in corpus.speakers if speaker}
        self._names: dict[str | None, str | None] = {None: None}
        self._given: list[LearnedMessage] = []
        self.left: list[LearnedMessage] = []
        """What is left of each message so far. Its text may be empty."""

    def add(self, messages: Sequence[LearnedMessage]) -> bool:
        """Screen these too. Return whether that changed what is `left` of any earlier message."""
        self._name_speakers(messages)
        known, first = len(self._given), self._first_nearby()
        self._given += messages
        if first:
            left, hashes = self._screened(first, self._hashes)
            earlier = zip(left, self.left[first:], strict=False)
            has_cut_earlier = any(len(now.text) < len(was.text) for now, was in earlier)
            if hashes == self._hashes and not has_cut_earlier:
                self.left += left[known - first :]
                return False
        # A new password is also left out of every earlier message that has it.
        before = self.left
        self.left, self._hashes = self._screened(0, self._corpus_hashes)
        return before != self.left[:known]

    def _first_nearby(self) -> int:
        """The first message that can bear on the next. A key's lines may go on for any number."""
        first, kept = len(self.left), 0
        while first and kept < NEAR:
            first -= 1
            kept += bool(self.left[first].text)
        return first

    def _screened(
        self, first: int, hashes: frozenset[str]
    ) -> tuple[list[LearnedMessage], frozenset[str]]:
        """What is left of the messages from this one on, and `hashes` with their passwords'."""
        messages = self._given[first:]
        texts = ["" if first else self._ending, *(message.text for message in messages)]
        chat = Corpus.of(texts, title="", kind="chat", format="lines")
        lines = Lines(chat.data)
        secrets = secrets_in(chat, lines, hashes=hashes)
        rests = cut(secrets, chat, lines)
        numbered = enumerate(messages, 1)
        left = [
            LearnedMessage(rests.get(n, each.text), self._names[each.speaker])
            for n, each in numbered
        ]
        return left, hashes | hashes_of(secrets)

    def _name_speakers(self, messages: Sequence[LearnedMessage]) -> None:
        names = [m.speaker for m in messages if m.speaker and m.speaker not in self._names]
        secret = secret_kinds(dict.fromkeys(names))
        for name in dict.fromkeys(names):
            shown = neutral_name("Person", count(1), self._taken) if name in secret else name
            self._names[name] = shown
            self._taken.add(shown.casefold())
