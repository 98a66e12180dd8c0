"""Choose the rules that suit a corpus, and run each over the lines that it could match."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from tui_markov.corpus import Corpus
from tui_markov.redaction import addresses, answers, keys, numbers, passwords
from tui_markov.redaction.lines import Lines
from tui_markov.redaction.repeats import repeats
from tui_markov.redaction.rule import PRIVATE, Secret, Style

_Mask = NDArray[np.bool_]  # one flag a line

_RULES = (*keys.RULES, *addresses.RULES, *numbers.RULES, *passwords.RULES)
_PUBLISHED = ("gutenberg", "epub", "wikipedia", "screenplay")
_NOTES = (".txt", ".md", ".markdown", ".rst", ".org")


def secrets_in(corpus: Corpus, lines: Lines, is_sequence: bool = True) -> list[Secret]:
    """The secrets in order, none overlapping. `is_sequence` lets a line answer an earlier one."""
    found: list[Secret] = []
    for style, scope in _styles(corpus, lines):
        found += _search(lines, style, scope, corpus.traits.is_informal, is_sequence)
    return _merged([*found, *repeats(found, lines)])


def _styles(corpus: Corpus, lines: Lines) -> Iterator[tuple[Style, _Mask]]:
    everywhere = np.ones(len(lines), bool)
    if corpus.traits.secret_rules == "code":
        yield "code", everywhere
        is_note = np.array([place.work.lower().endswith(_NOTES) for place in corpus.places])
        if is_note.any():
            passages = np.cumsum(corpus.data[lines.breaks[:-1]] == 0) - 1
            yield "prose", is_note[corpus.place_ids[passages]]
    # Only a single work counts as published: a folder of books may hold private files too.
    elif corpus.format in _PUBLISHED and len({place.work for place in corpus.places}) == 1:
        yield "published", everywhere
    else:
        yield corpus.traits.secret_rules, everywhere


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
            merged[-1] = Secret(last.line, last.start, max(last.stop, secret.stop), kind)
            first = min(first, rank)
        else:
            merged.append(secret)
            first = rank
    return merged
