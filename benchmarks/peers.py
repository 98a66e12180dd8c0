"""Each main job on Shakespeare, beside the best peer at that job."""

import os
import random
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from operator import truediv
from pathlib import Path

import markovify
from tokengrams import InMemoryIndex

from benchmarks.measure import Row, best_time, in_new_process
from benchmarks.texts import of_size, shakespeare
from tui_markov import Model

PROMPT = "What is"
LONG_TEXT = 1_000_000  # tokens
SMALL_TEXT = 150_000  # bytes
COMPILED = "markovify, compiled"


def run() -> Iterator[Row]:
    text = shakespeare()
    chain = markovify.Text(text)

    def row(job, ours, peer, theirs, target):
        return Row(job, 1000 * best_time(ours, 7), "ms", peer, 1000 * best_time(theirs), target)

    def first_token(mode, **options):
        return lambda: next(iter(Model.from_text(text, **options).say(PROMPT, mode=mode)))

    def markovify_first():
        return markovify.Text(text).make_sentence()

    job = "Text to first token"
    lines = first_token("continue", format="lines")
    yield row(f"{job}, as lines", lines, "tokengrams", lambda: tokengrams_first(text), "2x")
    yield row(f"{job}, recognised", first_token("continue"), "markovify", markovify_first, "6x")
    yield row(f"{job} of an answer", first_token("reply"), "markovify", markovify_first, "")
    Model.open()
    saved = chain.to_json()
    yield row("Open a saved model", Model.open, "markovify", lambda: chain.from_json(saved), "100x")
    yield from generating(Model.open(), chain)
    yield from one_at_a_time()
    yield from processes(text)


def tokengrams_first(text):
    numbers = {}
    ids = [numbers.setdefault(word, len(numbers)) for word in text.split()]
    index = InMemoryIndex(ids, len(numbers))
    return index.sample_unsmoothed([numbers[word] for word in PROMPT.split()], 3, 1, 1)


def generating(model, chain):
    compiled = chain.compile()
    random.seed(1)

    def their_long_text():
        words = []
        while len(words) < LONG_TEXT:
            words += compiled.chain.walk()
        return " ".join(words)

    def our_long_text(**settings):
        return model.say(sentences=0, max_tokens=LONG_TEXT, **settings).text

    for job, ours, target in [
        ("One long text", our_long_text, "2x"),
        ("The same with `max_copy=0`", partial(our_long_text, max_copy=0), ""),
    ]:
        sizes = [len(write().split()) for write in (ours, their_long_text)]
        our_rate, their_rate = map(truediv, sizes, in_turn(ours, their_long_text))
        yield Row(job, our_rate, "words/s", COMPILED, their_rate, target)
    ours, theirs = in_turn(
        lambda: model.sentences(10_000), lambda: [compiled.make_sentence() for _ in range(200)]
    )
    yield Row("New sentences", 10_000 / ours, "sentences/s", COMPILED, 200 / theirs, "100x")


def one_at_a_time():
    """What a bot calls for each post. Every batch that is drawn ahead is part of the time."""
    text = of_size(SMALL_TEXT)
    model, compiled = Model.from_text(text), markovify.Text(text).compile()

    def row(job, ours, peer, theirs, calls, target=""):
        loops = ((lambda call=call: [call() for _ in range(calls)]) for call in (ours, theirs))
        our_rate, their_rate = (calls / seconds for seconds in in_turn(*loops))
        return Row(f"`{job}` in a loop, 150 kB", our_rate, "calls/s", peer, their_rate, target)

    short = compiled.make_short_sentence
    yield row(
        "sentences(1)",
        lambda: model.sentences(1),
        "make_sentence",
        compiled.make_sentence,
        5000,
        "2x",
    )
    yield row(
        "sentences(1, max_chars=140)",
        lambda: model.sentences(1, max_chars=140),
        "make_short_sentence(140)",
        lambda: short(140),
        5000,
    )
    yield row(
        "say(max_chars=280)",
        lambda: model.say(max_chars=280).text,
        "make_short_sentence(280)",
        lambda: short(280),
        500,
    )


def in_turn(ours, theirs):
    """The best time of each. They take turns, so that a busy moment slows both."""
    rounds = [(best_time(ours, 1), best_time(theirs, 1)) for _ in range(5)]
    return [min(times) for times in zip(*rounds, strict=True)]


def processes(text):
    path = Path(os.environ["TUI_MARKOV_HOME"], "shakespeare.txt")
    path.write_text(text, encoding="utf-8")
    read = f"open({str(path)!r}, encoding='utf-8').read()"
    ours = in_new_process(f"from tui_markov import Model; Model.from_text({read}).say('hi').text")
    theirs = in_new_process(f"import markovify; markovify.Text({read}).make_sentence()")
    yield Row("Peak memory, building", ours.megabytes, "MB", "markovify", theirs.megabytes, "2x")

    def whole(*command):
        return 1000 * best_time(lambda: subprocess.run(command, check=True, capture_output=True), 9)

    ours = whole(Path(sys.executable).with_name("tui-markov"), "say", "hello")
    theirs = whole(sys.executable, "-c", "import numpy")
    yield Row("`tui-markov say hello`", ours, "ms", "`import numpy`", theirs, "0.4x")
