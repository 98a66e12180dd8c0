"""Every tokenizer and setting on 5 kB, 5 MB and 50 MB, through the library and the command line."""

import os
import subprocess
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from benchmarks.measure import Row, best_time, in_new_process
from benchmarks.texts import of_size
from tui_markov import Model

SIZES = {"5 kB": 5_000, "5 MB": 5_000_000, "50 MB": 50_000_000}
SETTINGS = [
    {},
    {"tokens": "symbol"},
    {"tokens": "char"},
    {"order": 0},
    {"order": 32},
    {"temperature": 0.7, "top_k": 40, "top_p": 0.9},
    {"smoothing": "kneser-ney"},
    {"smoothing": "kneser-ney", "temperature": 0.7},
]
STREAMED = 300  # tokens


def run() -> Iterator[Row]:
    folder = Path(os.environ["TUI_MARKOV_HOME"])
    for size, count in SIZES.items():
        path = folder / f"{count}.txt"
        path.write_text(of_size(count), encoding="utf-8")
        yield from building(size, path, ("word", "symbol", "char"))
        model = Model.open(path)
        for settings in [*SETTINGS, {"voice": model.voices[0].name}]:
            label = ", ".join(f"{name} {value}" for name, value in settings.items()) or "defaults"
            yield from speaking(f"{size}, {label}", model, settings)
        yield from speaking(f"{size}, blended", Model.blend({model: 1, "big-brother": 1}), {})
        yield from reopening(size, path)
        command = [sys.executable, "-m", "tui_markov", "say", "-c", path, "What is love?"]
        seconds = best_time(lambda c=command: subprocess.run(c, check=True, capture_output=True))
        yield Row(f"{size}: `say`, whole process", 1000 * seconds, "ms")
    path = folder / "spam.txt"
    path.write_text("spam " * 1_000_000, encoding="utf-8")
    yield from building("5 MB of one word", path, ("word", "char"))
    yield from speaking("5 MB of one word", Model.open(path), {})


def building(size, path, tokenizers):
    for tokens in tokenizers:
        imports = "from tui_markov import Model; start = time.perf_counter()"
        cost = in_new_process(f"{imports}; Model.open({str(path)!r}, tokens={tokens!r})")
        yield Row(f"{size}, {tokens}: read, index and save", 1000 * cost.seconds, "ms")
        yield Row(f"{size}, {tokens}: peak memory", cost.megabytes, "MB")


def reopening(size, path):
    """Answering's tables are on disk by now."""

    def learn_and_answer():
        model.learn("I love the rain in Zembla.")
        return model.say("What is love?").text

    seconds = best_time(lambda: Model.open(path).say("What is love?").text)
    yield Row(f"{size}: open again and answer", 1000 * seconds, "ms")
    model = Model.open(path)
    yield Row(f"{size}: learn a message and answer", 1000 * best_time(learn_and_answer), "ms")


def speaking(label, model, settings):
    """The first use of a setting pays for its tables, so that is timed apart."""
    seeds = iter(range(100))

    def answer():
        return model.say("What is love?", mode="reply", seed=next(seeds), **settings).text

    def stream():
        """As the app does it, with each token's candidates for the chart."""
        reply = model.say("It was", mode="continue", sentences=0, seed=next(seeds), **settings)
        return [token.candidates(8) for token in islice(reply, STREAMED)]

    yield Row(f"{label}: first answer", 1000 * best_time(answer, 1), "ms")
    yield Row(f"{label}: later answers", 1000 * best_time(answer), "ms")
    yield Row(f"{label}: streaming", STREAMED / best_time(stream, 1), "tokens/s")
