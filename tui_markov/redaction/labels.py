"""Rename the speakers, places and title that hold a secret.

WhatsApp names an unsaved contact by phone number, and names the export after the contact.
"""

from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import replace
from itertools import count

from tui_markov.corpus import Corpus, Place, Speaker
from tui_markov.redaction.finding import secrets_in
from tui_markov.redaction.lines import Lines
from tui_markov.redaction.rule import compiled


def with_neutral_labels(corpus: Corpus) -> tuple[Corpus, Counter[str]]:
    """Each such label becomes "Person 1", "Text 1" or "Section 1", with a number of its own."""
    speakers = [speaker for speaker in corpus.speakers if speaker]
    works = [corpus.title, *(p.work for p in corpus.places), *(s.work for s in speakers)]
    nouns = (
        dict.fromkeys((place.section for place in corpus.places), "Section")
        | dict.fromkeys(works, "Text")
        | dict.fromkeys((speaker.name for speaker in speakers), "Person")
    )
    kinds = secret_kinds(nouns)
    if not kinds:
        return corpus, Counter()
    taken = {label.casefold() for label in nouns}
    serials = {noun: count(1) for noun in nouns.values()}
    new = {label: label for label in nouns}
    for label in kinds:
        new[label] = neutral_name(nouns[label], serials[nouns[label]], taken)
    renamed = replace(
        corpus,
        title=new[corpus.title],
        speakers=[s and Speaker(new[s.name], new[s.work]) for s in corpus.speakers],
        places=[Place(new[place.work], new[place.section]) for place in corpus.places],
    )
    return renamed, Counter(kinds.values())


def neutral_name(noun: str, serials: Iterable[int], taken: Container[str]) -> str:
    """The noun with the first of these numbers that gives a name that is not taken."""
    names = (f"{noun} {number}" for number in serials)
    return next(name for name in names if name.casefold() not in taken)


def secret_kinds(names: Iterable[str]) -> dict[str, str]:
    """The kind of secret in each label that has one."""
    if not (labels := list(filter(compiled(r"[\d@]").search, names))):
        return {}
    texts = [" ".join(label.replace("_", " ").split()) for label in labels]
    listed = Corpus.of(texts, title="", kind="lines", format="lines")
    secrets = secrets_in(listed, Lines(listed.data), is_sequence=False)
    return {labels[secret.line]: secret.kind for secret in secrets if secret.kind}
