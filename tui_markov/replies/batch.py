"""Many new sentences, or names, at once."""

from collections.abc import Iterator

import numpy as np

from tui_markov.ngram.backoff import Backoff
from tui_markov.ngram.growth import grow
from tui_markov.ngram.novelty import is_likely_length
from tui_markov.replies.ban import Ban
from tui_markov.replies.drafts import Draft, drafts, is_clean
from tui_markov.settings import Settings

_LONGEST_WORDS = 60
_LARGEST_ROUND = 8192
_BARREN_ROUNDS = 3


def new_sentences(
    model: Backoff, count: int, settings: Settings
) -> Iterator[tuple[Draft, dict[int, str]]]:
    """Yield up to `count` different sentences, each with its mended pieces.

    When a round finds little that is new, the next has a shorter context. It gives up after a few
    such rounds at the shortest.
    """
    index, rng = model.index, np.random.default_rng(settings.seed)
    reach = int(_LONGEST_WORDS * index.tokens_per_word)
    seen: set[str] = set()
    ban = Ban(settings.ban)
    barren = 0
    while len(seen) < count and barren < _BARREN_ROUNDS:
        size = min(2 * (count - len(seen)) + 200, _LARGEST_ROUND)
        grown = grow(model, size, reach, rng)
        fit = is_clean(index, grown) & (grown.sizes <= (settings.max_tokens or 2 * reach))
        if index.corpus.traits.has_names:
            fit &= is_likely_length(index, grown.sizes, rng.random(len(grown)))
        grown = grown.take(np.flatnonzero(fit))
        found = len(seen)
        for draft in drafts(index, grown):
            if draft.is_new(settings.max_copy):
                mended = draft.mend()
                if (text := " ".join(draft.text.split())) not in seen and not ban.is_in(text):
                    seen.add(text)
                    yield draft, mended
                    if len(seen) == count:
                        return
        if len(seen) - found < size / 100:
            shorter = model.shorter()
            barren += shorter is None
            model = shorter or model
