"""Kneser-Ney on the Penn Treebank and on Shakespeare, beside KenLM and tokengrams.

KenLM is not run: its time and its perplexities are quoted figures.
"""

from collections.abc import Iterator

from tokengrams import InMemoryIndex
from treebank import penn

from benchmarks.measure import Row, best_time
from benchmarks.texts import of_size
from tui_markov import Model

KENLM = "KenLM (quoted)"
KENLM_SECONDS = 1.7
KENLM_PERPLEXITIES = {4: 141.186, 2: 148.281}
SMOOTHED = {"smoothing": "kneser-ney", "sentences": 0, "seed": 1}
STREAMED = 300  # tokens


def run() -> Iterator[Row]:
    yield from treebank()
    yield from sampling()
    yield from large()


def treebank():
    def score(order):
        return Model.from_text(penn["train"], format="lines").score(penn["test"], order)

    seconds = best_time(lambda: score(4))
    yield Row("Treebank: train and score at order 4", seconds, "s", KENLM, KENLM_SECONDS, "0.9 s")
    for order, theirs in KENLM_PERPLEXITIES.items():
        gap = 1e6 * abs(score(order).perplexity / theirs - 1)
        job = f"Treebank: perplexity at order {order}, distance from KenLM's quoted {theirs}"
        yield Row(job, gap, "ppm", target="1,000 ppm")


def sampling():
    model = Model.open("shakespeare")
    ours, theirs = rate(model, 20_000), tokengrams_rate(model)
    yield Row("Shakespeare: sampling", ours, "tokens/s", "tokengrams", theirs, "50x")
    sampled = rate(model, 500, temperature=0.8, top_p=0.9)
    yield Row("Shakespeare: sampling with temperature and top-p", sampled, "tokens/s")
    tokens = list(model.say(max_tokens=300, **SMOOTHED))
    seconds = best_time(lambda: [token.probability for token in tokens], repeats=1)
    yield Row("Shakespeare: a token's probability", 1000 * seconds / len(tokens), "ms")


def large():
    """Streaming includes each token's candidates, as in the app."""
    model, seeds = Model.from_text(of_size(50_000_000)), iter(range(100))

    def stream(**settings):
        reply = model.say(max_tokens=STREAMED, **SMOOTHED | settings | {"seed": next(seeds)})
        return [token.candidates(8) for token in reply]

    def answer():
        return model.say("What is love?", smoothing="kneser-ney", top_k=40, seed=next(seeds)).text

    seconds = best_time(lambda: stream(temperature=0.7))
    yield Row("50 MB: streaming with a temperature", STREAMED / seconds, "tokens/s", target="500")
    yield Row("50 MB: an answer with top-k", 1000 * best_time(answer), "ms")
    seconds = best_time(lambda: stream(smoothing="backoff"))
    yield Row("50 MB: streaming with backoff", STREAMED / seconds, "tokens/s")


def rate(model, count, **settings):
    """Each run has a seed of its own, so that it does not retrace the one before."""
    model.prepare(**SMOOTHED, **settings)

    def say(seed):
        return model.say(**SMOOTHED | settings | {"max_tokens": count, "seed": seed}).text

    seeds = iter(range(3))
    return count / best_time(lambda: say(next(seeds)))


def tokengrams_rate(model, count=200):
    """The same words and the same order."""
    numbers = {"": 0}
    words = (word for passage in model.corpus for word in ["", *passage.text.split()])
    ids = [numbers.setdefault(word, len(numbers)) for word in words]
    index = InMemoryIndex(ids, vocab=len(numbers))
    return count / best_time(lambda: index.sample_smoothed([0], n=3, k=count, num_samples=1))
