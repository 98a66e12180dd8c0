"""Find a saved reply's tokens again in a corpus that has changed since.

If text was only added at its end, every position still holds. Otherwise each passage that the
reply drew on is looked for by its checksum, which covers its text, its speaker and its place. A
reply is restored only if all of them are found.
"""

import zlib
from collections.abc import Sequence

import numpy as np

from tui_markov.index.arrays import Ints, distinct
from tui_markov.index.index import Index
from tui_markov.ngram.steps import Steps


def landmarks(index: Index, steps: Steps) -> list[list[int]]:
    """For each passage that the steps are in: its opening boundary, size and two checksums.

    The second is of the tokens before the passage that were the context of any of the steps.
    """
    numbers = distinct(index.passages(steps.positions))
    starts = index.boundaries[numbers]
    sizes = index.boundaries[numbers + 1] - starts
    columns = numbers.tolist(), starts.tolist(), sizes.tolist(), _reaches(steps, starts).tolist()
    return [
        [start, size, _passage_checksum(index, number), _lead_checksum(index, start, reach)]
        for number, start, size, reach in zip(*columns, strict=True)
    ]


def relocated(
    index: Index, steps: Steps, fingerprint: str, saved: Sequence[Sequence[int]]
) -> Steps | None:
    """The steps as positions of this index, given its old `checksum` and their `landmarks`."""
    size = int(fingerprint.rpartition("-")[2])
    if size == len(index.ids) and fingerprint == index.checksum:
        return steps
    if size < len(index.ids) and fingerprint == index.checksum_of(size):
        return steps
    if not saved:  # Release 0.1.0 saved none.
        return None
    old_starts, sizes = np.array([start for start, *_ in saved]), np.diff(index.boundaries)
    shift, shifts, same_lead = 0, [], []
    for (start, size, checksum, lead), reach in zip(
        saved, _reaches(steps, old_starts), strict=True
    ):
        if (found := _find(index, sizes, start + shift, size, checksum)) is None:
            return None
        shifts.append(shift := found - start)
        same_lead.append(_lead_checksum(index, found, int(reach)) == lead)
    passages = _passages(steps, old_starts)
    # Where a message now comes between a token and its context, the context stops at the boundary.
    within = np.minimum(steps.orders, steps.positions - old_starts[passages])
    orders = np.where(np.array(same_lead)[passages], steps.orders, within).astype(np.uint8)
    return Steps(steps.positions + np.array(shifts, np.int32)[passages], orders, steps.flags)


def _find(index: Index, sizes: Ints, expected: int, size: int, checksum: int) -> int | None:
    """The opening boundary of such a passage. Of several, it is the nearest to `expected`."""
    alike = np.flatnonzero(sizes == size)
    nearest_first = alike[np.argsort(abs(index.boundaries[alike] - expected), kind="stable")]
    found = (n for n in nearest_first.tolist() if _passage_checksum(index, n) == checksum)
    return next((int(index.boundaries[number]) for number in found), None)


def _passages(steps: Steps, starts: Ints) -> Ints:
    """For each step, which of the passages that open at `starts` it is in."""
    return np.maximum(np.searchsorted(starts, steps.positions) - 1, 0)


def _reaches(steps: Steps, starts: Ints) -> Ints:
    """For each of those passages, how many tokens before its boundary were used as context."""
    passages, reaches = _passages(steps, starts), np.zeros(len(starts), np.int64)
    np.maximum.at(reaches, passages, starts[passages] - steps.positions + steps.orders)
    return reaches


def _passage_checksum(index: Index, number: int) -> int:
    corpus, stops, boundaries = index.corpus, index.byte_stops.data, index.boundaries.data
    speaker = corpus.speakers[corpus.speaker_ids[number]] or ()
    labels = "\0".join((*speaker, *corpus.places[corpus.place_ids[number]]))
    text = corpus.data.data[stops[boundaries[number]] : stops[boundaries[number + 1]]]
    return zlib.crc32(text, zlib.crc32(labels.encode(errors="replace")))


def _lead_checksum(index: Index, start: int, reach: int) -> int:
    stops = index.byte_stops.data
    first = stops[start - reach - 1] if start > reach else 0
    return zlib.crc32(index.corpus.data.data[first : stops[start]]) if reach else 0
