"""Compute `tui_markov/answering/vectors.table`: a short vector for each common English stem.

Each whole word of the encoder's vocabulary is embedded once. The words of one stem are averaged,
and the result is cut to its main directions and rounded to bytes. Stems keep the vocabulary's
order, which is roughly that of frequency. It needs the `vectors` extra, and a few minutes.
"""

import numpy as np
from sentence_transformers import SentenceTransformer

from tui_markov import arrayfile
from tui_markov.answering.related import VECTORS
from tui_markov.index.lexicon import stem_words

ENCODER = "sentence-transformers/all-mpnet-base-v2"
DIMENSIONS = 128


def main():
    encoder = SentenceTransformer(ENCODER)
    numbers = encoder.tokenizer.get_vocab()
    words = sorted(
        (word for word in numbers if word.isascii() and word.isalpha() and len(word) > 1),
        key=numbers.get,
    )
    embedded = encoder.encode(words, batch_size=256, normalize_embeddings=True)
    forms = {}
    for stem, vector in zip(stem_words(words, "english"), embedded, strict=True):
        forms.setdefault(stem, []).append(vector)
    # A stem's commoner forms count for more: "universe" and "university" share one.
    vectors = np.array([np.average(v, 0, 0.5 ** np.arange(len(v))) for v in forms.values()])
    vectors -= vectors.mean(axis=0)
    vectors = vectors @ np.linalg.svd(vectors, full_matrices=False).Vh[:DIMENSIONS].T
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    arrays = {
        "stems": np.frombuffer(" ".join(forms).encode(), np.uint8),
        "vectors": np.round(127 * vectors).astype(np.int8).ravel(),
    }
    arrayfile.save(VECTORS, {"encoder": ENCODER}, arrays)
    VECTORS.chmod(0o644)


if __name__ == "__main__":
    main()
