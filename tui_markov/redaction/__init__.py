"""Leave the secrets out of a corpus: contact details, bank numbers, keys and passwords.

Secrets are recognised by patterns, and by the words around them. Private news is not found.
"""

from collections import Counter
from dataclasses import replace

from tui_markov.corpus import Corpus
from tui_markov.errors import CorpusError
from tui_markov.redaction.cutting import cut
from tui_markov.redaction.finding import secrets_in
from tui_markov.redaction.labels import with_neutral_labels
from tui_markov.redaction.lines import Lines
from tui_markov.redaction.repeats import hashes_of

__all__ = ["redact", "remainders", "report", "with_neutral_labels"]


def redact(corpus: Corpus) -> tuple[Corpus, Counter[str]]:
    """The corpus without its secrets, and how many of each kind were left out.

    A kind is a singular noun that takes -s or -es, such as "phone number". A corpus with no
    secrets is returned as it is. One with nothing else raises `CorpusError`.
    """
    lines = Lines(corpus.data)
    secrets = secrets_in(corpus, lines)
    if secrets:
        corpus = corpus.edited(cut(secrets, corpus, lines))
        corpus = replace(corpus, secret_hashes=sorted(hashes_of(secrets)))
        if not len(corpus):
            raise CorpusError(
                "Nothing is left to learn: every passage holds a secret, such as a phone number or "
                "a password. Use --keep-secrets, or keep_secrets=True, to learn them anyway."
            )
    corpus, counts = with_neutral_labels(corpus)
    counts.update(secret.kind for secret in secrets if secret.kind)
    return corpus, counts


def remainders(corpus: Corpus) -> dict[int, str]:
    """What `redact` leaves of each passage that it changes, by the passage's number."""
    lines = Lines(corpus.data)
    return cut(secrets_in(corpus, lines), corpus, lines)


def report(counts: Counter[str]) -> str:
    """Say what `redact` left out, if anything.

    >>> report(Counter({"password": 1, "street address": 2}))
    'Left out 3 secrets: 2 street addresses, 1 password.'
    """

    def counted(noun: str, number: int) -> str:
        ending = "" if number == 1 else "es" if noun.endswith("s") else "s"
        return f"{number:,} {noun}{ending}"

    kinds = ", ".join(counted(*each) for each in counts.most_common())
    return kinds and f"Left out {counted('secret', counts.total())}: {kinds}."
