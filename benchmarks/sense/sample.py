"""One round of labelling: the candidates that the present weights prefer, and then their grades.

    python -m benchmarks.sense.sample ask FOLDER SHEETS   writes FOLDER/1.txt and so on
    python -m benchmarks.sense.sample take FOLDER         reads FOLDER/1.grades and so on

A line of grades is a prompt's number on the sheet and then one for each reply: `17 a3 b0 c1`.
"""

import random
import sys
from collections import Counter
from itertools import islice
from pathlib import Path

from benchmarks.sense import labels
from benchmarks.sense.labels import Label
from tui_markov.answering.paths import path_of
from tui_markov.replies.mending import mend_answer
from tui_markov.replies.reply import Reply, ReplyInfo
from tui_markov.settings import Settings

PROMPTS_ON_A_SHEET = 300
REPLIES_TO_A_PROMPT = 4


def text_of(corpus, candidate):
    prepared = labels.prepared(corpus)
    steps = path_of(prepared, candidate, 2)
    info = ReplyInfo("", "reply", Settings(), "", mended=mend_answer(prepared.index, steps))
    text = Reply(labels.predictor(corpus), info, [steps]).text
    return " ".join((text.replace("\n", " / ") if prepared.is_chat else text).split())


def preferred(corpus, prompt, known, seed):
    """The best candidates with no label, and no start or end in common with one of their kind."""
    chooser = labels.chooser(corpus, prompt, seed)
    candidates, used = chooser.candidates(), set()
    for number in chooser.rank(candidates)[1]:
        candidate = candidates.one(number)
        kind, places = labels.describe(corpus, candidate)
        parts = {(kind, places[0]), (kind, places[-1])}
        if (corpus, prompt, places) not in known and used.isdisjoint(parts):
            used |= parts
            yield Label(corpus, prompt, kind, places, -1), text_of(corpus, candidate)


def ask(folder, sheets):
    """The prompts that have fewest labels go first."""
    known = {(label.corpus, label.prompt, label.places) for label in labels.read()}
    counts, rng = Counter(key[:2] for key in known), random.Random(len(known))
    asked = [(corpus, n) for corpus in labels.CORPORA for n in range(len(labels.prompts(corpus)))]
    asked.sort(key=lambda key: (counts[key], rng.random()))
    del asked[sheets * PROMPTS_ON_A_SHEET :]
    folder.mkdir(parents=True)
    for sheet in range(sheets):
        lines, keys = [], []
        for number, (corpus, prompt) in enumerate(sorted(asked[sheet::sheets]), 1):
            found = list(islice(preferred(corpus, prompt, known, len(known)), REPLIES_TO_A_PROMPT))
            rng.shuffle(found)
            lines.append(f"{number} [{corpus}] {labels.prompts(corpus)[prompt]}")
            for letter, (label, text) in zip("abcdefgh", found, strict=False):
                lines.append(f"  {letter} {text}")
                keys.append(f"{number}{letter}\t{label.row()}")
        (folder / f"{sheet + 1}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
        (folder / f"{sheet + 1}.key").write_text("\n".join(keys) + "\n")


def take(folder):
    rows = labels.LABELS.read_text().splitlines() if labels.LABELS.exists() else []
    for path in sorted(folder.glob("*.grades")):
        key = dict(
            line.split("\t", 1) for line in path.with_suffix(".key").read_text().splitlines()
        )
        for number, *grades in map(str.split, path.read_text().strip().splitlines()):
            rows += [
                key.pop(number + letter).removesuffix("-1") + grade for letter, grade in grades
            ]
    labels.LABELS.write_text("\n".join(sorted(set(rows))) + "\n")


if __name__ == "__main__":
    command, folder, *sheets = sys.argv[1:]
    {"ask": ask, "take": take}[command](Path(folder), *map(int, sheets))
