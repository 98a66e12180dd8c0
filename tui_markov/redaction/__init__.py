"""Leave the secrets out of a corpus: contact details, bank numbers, keys and passwords.

Secrets are known by their shape and by the words around them. Private news has no shape, so it
stays.
"""

from collections import Counter

from tui_markov.corpus import Corpus
from tui_markov.redaction.cutting import without
from tui_markov.redaction.finding import secrets_in
from tui_markov.redaction.labels import with_neutral_labels
from tui_markov.redaction.lines import Lines

__all__ = ["redact"]


def redact(corpus: Corpus) -> tuple[Corpus, Counter[str]]:
    """The corpus without its secrets, and how many of each kind were left out.

    A kind is a singular noun that takes -s or -es, such as "phone number". A corpus with no
    secrets is returned as it is. One with nothing else raises `CorpusError`.
    """
    lines = Lines(corpus.data)
    secrets = secrets_in(corpus, lines)
    if secrets:
        corpus = without(secrets, corpus, lines)
    corpus, counts = with_neutral_labels(corpus)
    counts.update(secret.kind for secret in secrets if secret.kind)
    return corpus, counts
