"""Learning a message, saving a model, and starting from a small text, beside markovify."""

import os
import pickle
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from statistics import median

import markovify

from benchmarks.measure import Row, best_time
from benchmarks.texts import shakespeare
from tui_markov import Model, library

PROMPT = "What do you think of the weather?"
ROUNDS = 15


def run() -> Iterator[Row]:
    text = shakespeare()
    model, chain = Model.from_text(text), markovify.Text(text)
    yield from learning(model, chain)
    yield from saving(model, chain)
    yield from small_text(text, 30, 120)
    yield from small_text(text, 120, 500)


def beside(job, ours, peer, theirs, target="", rounds=ROUNDS):
    """The median of each, taken in turn, so that a busy machine slows both alike."""
    times = [(best_time(ours, 1), best_time(theirs, 1)) for _ in range(rounds)]
    our_time, their_time = (1000 * median(column) for column in zip(*times, strict=True))
    return Row(job, our_time, "ms", peer, their_time, target)


def learning(model, chain):
    messages = (
        f"The weather on day {n} is much too cold for a walk to Zembla{n}." for n in count()
    )

    def theirs():
        return markovify.combine([chain, markovify.Text(next(messages))]).make_sentence()

    def then(reply):
        return lambda: (model.learn(next(messages)), reply())

    def kept():
        library.learn("shakespeare", next(messages))
        return Model.open("shakespeare").say(PROMPT).text

    job, peer = "Learn a message into 5 MB, then", "markovify, `combine` and a sentence"
    yield beside(f"{job} answer", then(lambda: model.say(PROMPT).text), peer, theirs, "8x")
    yield beside(f"{job} a sentence", then(lambda: model.sentences(1)), peer, theirs, "8x")
    yield beside("Keep a message, open the corpus again and answer", kept, peer, theirs)
    library.unlearn("shakespeare", everything=True)
    seconds = best_time(lambda: [model.learn(next(messages)) for _ in range(200)])
    yield Row("Learning with no reply in between", 200 / seconds, "messages/s")


def saving(model, chain):
    ours, theirs = (Path(os.environ["TUI_MARKOV_HOME"], name) for name in ("ours", "theirs"))
    peer = "markovify, JSON"
    yield beside(
        "Save", lambda: model.save(ours), peer, lambda: theirs.write_text(chain.to_json()), rounds=3
    )
    yield Row("Its size", ours.stat().st_size / 1e6, "MB", peer, theirs.stat().st_size / 1e6)

    def first_open():
        ours.touch()  # so that no index is cached
        return Model.open(ours)

    def their_open():
        return markovify.Text.from_json(theirs.read_text())

    yield beside("Open it for the first time", first_open, peer, their_open, rounds=3)
    yield Row(
        "Pickle and unpickle", 1000 * best_time(lambda: pickle.loads(pickle.dumps(model))), "ms"
    )


def small_text(text, shortest, longest):
    """Speeches from the middle of a play, each on one line."""
    speeches = (" ".join(speech.split("\n")[1:]) for speech in text.split("\n\n")[1000:])
    lines = "\n".join([line for line in speeches if shortest < len(line) < longest][:100])
    yield beside(
        f"From 100 lines ({len(lines) / 1000:.0f} kB) to a first sentence",
        lambda: Model.from_text(lines).sentences(1),
        "markovify",
        lambda: markovify.Text(lines).make_sentence(),
        "1x",
        rounds=31,
    )
