"""The counts of every context at one order, as nested dictionaries."""

import numpy as np

from tui_markov.index.index import Index
from tui_markov.ngram.weighting import Weighting


def count_table(
    index: Index, order: int, weighting: Weighting | None
) -> dict[str, dict[str, float]]:
    """{context: {next token: count}}, contexts in the order of the text, commonest token first.

    A voice counts only its own lines. A blend shares out each context's count by its weights.
    """
    contexts, ids = index.contexts, index.ids
    ends = np.arange(max(order - 1, 0), len(ids) - 1)
    if weighting and weighting.is_voice:
        ends = ends[weighting.parts[ends + 1] == 0]
    groups, sizes = contexts.ranges(order)[ends].astype(np.int64).T
    _, first_seen, cell, counts = np.unique(
        groups << 32 | ids[ends + 1], return_index=True, return_inverse=True, return_counts=True
    )
    if weighting and not weighting.is_voice:
        counts = np.bincount(cell, sizes * weighting.probabilities(ends + 1, groups)).round(4)
    in_text_order = np.argsort(first_seen)
    spelled = [index.vocabulary.tokens[token] for token in ids.tolist()]
    gap = index.tokenizer.gap
    table: dict[str, dict[str, float]] = {}
    rows = zip(
        ends[first_seen[in_text_order]].tolist(), counts[in_text_order].tolist(), strict=True
    )
    for end, count in rows:
        row = table.setdefault(gap.join(spelled[end + 1 - order : end + 1]), {})
        row[spelled[end + 1]] = row.get(spelled[end + 1], 0) + count
    for context, row in table.items():
        if len(row) > 1:
            table[context] = dict(sorted(row.items(), key=lambda pair: -pair[1]))
    return table
