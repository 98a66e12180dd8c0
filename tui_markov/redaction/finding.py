"""Choose the rules that suit a corpus, and run each over the lines that it could match."""

from collections.abc import Collection, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from tui_markov.corpus import LEARNED, Corpus
from tui_markov.redaction import addresses, answers, keys, numbers, passwords
from tui_markov.redaction.lines import Lines
from tui_markov.redaction.repeats import hashed_repeats, repeats
from tui_markov.redaction.rule import PRIVATE, Secret, Style

_Mask = NDArray[np.bool_]  # one flag a line

_RULES = (*keys.RULES, *addresses.RULES, *numbers.RULES, *passwords.RULES)
_PUBLISHED = ("gutenberg", "epub", "wikipedia", "screenplay")
_NOTES = (".txt", ".md", ".markdown", ".rst", ".org")


def secrets_in(
    corpus: Corpus, lines: Lines, is_sequence: bool = True, hashes: Collection[str] = ()
) -> list[Secret]:
    """The secrets in order, none overlapping. `is_sequence` lets a line answer an earlier one.

    A secret has its `value` if that was left out everywhere. `hashes` are of more such values.
    """
    found: list[Secret] = []
    for style, scope, is_informal in _styles(corpus, lines):
        found += _search(lines, style, scope, is_informal, is_sequence)
    spans = (Secret(*secret[:4]) for secret in found)
    return _merged([*spans, *repeats(found, lines), *hashed_repeats(hashes, lines)])


def _styles(corpus: Corpus, lines: Lines) -> Iterator[tuple[Style, _Mask, bool]]:
    """Each style with the lines that it applies to, and whether those are informal."""

    def lines_of(passages: _Mask) -> _Mask:
        mask: _Mask = passages[np.cumsum(corpus.data[lines.breaks[:-1]] == 0) - 1]
        return mask

    original, is_informal = np.ones(len(lines), bool), corpus.traits.is_informal
    if LEARNED in corpus.places and not is_informal:
        original = ~lines_of(corpus.is_learned)
        yield "messages", ~original, True
    works = {place.work for place in corpus.places if place != LEARNED}
    if corpus.traits.secret_rules == "code":
        yield "code", original, is_informal
        is_note = np.array([place.work.lower().endswith(_NOTES) for place in corpus.places])
        if is_note.any():
            yield "prose", lines_of(is_note[corpus.place_ids]), is_informal
    # Only a single work counts as published: a folder of books may hold private files too.
    elif corpus.format in _PUBLISHED and len(works) == 1:
        yield "published", original, is_informal
    else:
        yield corpus.traits.secret_rules, original, is_informal


def _search(
    lines: Lines, style: Style, scope: _Mask, is_informal: bool, is_sequence: bool
) -> Iterator[Secret]:
    most_digits = lines.digits.max(initial=0)
    rules = [rule for rule in _RULES if style in rule.styles and rule.digits <= most_digits]
    password_cues = passwords.CUES + (passwords.MORE_CUES if is_informal else ())
    rule_cues = (rule.cues for rule in rules if not (rule.digits or rule.long_word))
    hits = lines.containing({*keys.BLOCK_CUES, *password_cues}.union(*rule_cues))

    def having(cues: Iterable[str]) -> _Mask:
        is_hit = np.zeros(len(lines), bool)
        is_hit[np.concatenate([hits[cue] for cue in cues])] = True
        return is_hit & scope

    yield from keys.blocks(lines, lines.texts(having(keys.BLOCK_CUES)))
    is_numbered = scope & (lines.digits > 0)
    is_cued = having(password_cues)
    if style in PRIVATE:
        is_cued |= lines.among(is_numbered, passwords.WEAK_CUES)
        yield from passwords.stated(lines.texts(is_cued))
    for rule in rules:
        if rule.digits or rule.long_word:
            is_wanted = scope & (lines.digits >= rule.digits)
            if rule.long_word:
                is_wanted &= lines.has_long_word
            if rule.cues:
                is_wanted = lines.among(is_wanted, rule.cues)
        else:
            is_wanted = having(rule.cues)
        yield from rule.search(lines.texts(is_wanted))
    if style in PRIVATE and is_sequence:
        precedes_digits = np.zeros(len(lines), bool)
        for distance in range(1, answers.REACH + 1):
            precedes_digits[:-distance] |= is_numbered[distance:]
        is_cued |= lines.among(precedes_digits, answers.CUES + passwords.WEAK_CUES)
        yield from answers.answers(lines, lines.texts(is_cued))


def _merged(found: list[Secret]) -> list[Secret]:
    """Join those that overlap. The one that was found first gives the kind."""
    merged: list[Secret] = []
    first = 0
    for rank, secret in sorted(enumerate(found), key=lambda item: item[1][:2]):
        if merged and (last := merged[-1]).line == secret.line and secret.start < last.stop:
            kind = secret.kind if rank < first else last.kind
            stop, value = max(last.stop, secret.stop), max(last.value, secret.value, key=len)
            merged[-1] = Secret(last.line, last.start, stop, kind, value)
            first = min(first, rank)
        else:
            merged.append(secret)
            first = rank
    return merged
