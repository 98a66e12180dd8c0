"""Print a bot's replies to a file of prompts as JSON lines, for `blind` to have labelled.

    python benchmarks/sense/replies.py NAME PROMPTS CORPUS... > NAME.jsonl

NAME labels the replies. `cobe` runs that bot, which the `sense` extra installs. Any other name runs
the installed tui-markov at its default settings, and so works with any release.
"""

import json
import re
import sys
import tempfile
import time
from pathlib import Path

from tui_markov import Model
from tui_markov.corpus import Role


def cobe_bot(model, folder):
    from cobe.brain import Brain

    brain = Brain(str(Path(tempfile.mkdtemp(dir=folder), "cobe.brain")))
    brain.start_batch_learning()
    for passage in model.corpus:
        if passage.role == Role.TEXT:
            for sentence in re.split(r"(?<=[.!?]) (?=\W?[A-Z])", " ".join(passage.text.split())):
                brain.learn(sentence)
    brain.stop_batch_learning()
    return brain.reply


def plain(text):
    return re.findall(r"\w+(?:['’]\w+)*", text.lower())


def is_new(sentence, corpus):
    """No run of more than 70% of its words is in the corpus, whatever the case and punctuation."""
    words = plain(sentence)
    run = min(15, len(words) * 7 // 10) + 1
    runs = (" ".join(words[at : at + run]) for at in range(len(words) - run + 1))
    return not any(f" {each} " in corpus for each in runs)


def kind_of(text, corpus):
    """`quoted`, `new sentence`, or `new pair` of sentences that the corpus has apart."""
    if not is_new(text, corpus):
        return "quoted"
    sentences = re.split(r"(?<=[.!?])\s+(?=\W?[A-Z])", text)
    is_made = any(f" {' '.join(plain(each))} " not in corpus for each in sentences)
    return "new sentence" if is_made else "new pair"


def main(name, prompts, *corpora):
    for source in corpora:
        model = Model.open(source)
        corpus = "\0".join(f" {' '.join(plain(passage.text))} " for passage in model.corpus)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            bot = cobe_bot(model, folder) if name == "cobe" else lambda p, m=model: m.say(p).text
            bot("hello")
            for prompt in Path(prompts).read_text(encoding="utf-8").splitlines():
                start = time.perf_counter()
                text = " ".join(bot(prompt).split())
                row = {"bot": name, "corpus": Path(source).stem, "prompt": prompt, "text": text}
                row |= {"ms": 1000 * (time.perf_counter() - start), "kind": kind_of(text, corpus)}
                if name != "cobe":
                    row["different"] = len({bot(prompt) for _ in range(10)})
                print(json.dumps(row))


if __name__ == "__main__":
    main(*sys.argv[1:])
