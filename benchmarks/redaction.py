"""How many secrets `redact` misses, how much innocent text it takes, and how long it needs.

The cases are in `redaction-*.txt`. They are model-written and invented. `== KIND NAME` opens a
group, whose cases are corpora of that kind, one a line. ` | ` separates passages and `«»` marks a
secret. `{32}` becomes that many random letters and digits (`U` upper case, `D` digits, `H` hex)
and `{pem}` a key block, so that the files hold nothing that looks like a real key.

One model wrote both sets without sight of the rules. The rules were then fitted to `tuned`, so only
`unseen` is a fair test. To keep it so, do not read it or its failures when changing a rule.

A secret is missed if any run of three of its letters or digits is left as a word. An innocent case
is a false alarm if it changes at all. `python -m benchmarks.redaction` lists the failures of
`tuned`.
"""

import random
import re
import string
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import Row, best_time
from tui_markov.corpus import Corpus, Speaker
from tui_markov.errors import CorpusError
from tui_markov.library import locate
from tui_markov.progress import silent
from tui_markov.redaction import redact

_ALPHABETS = {
    "": string.ascii_letters + string.digits,
    "U": string.ascii_uppercase + string.digits,
    "D": string.digits,
    "H": "0123456789abcdef",
}


class Case(NamedTuple):
    """A few passages, and the secrets in them."""

    kind: str
    texts: list[str]
    secrets: list[str]

    def left(self) -> list[str]:
        try:
            return [passage.text for passage in redact(_corpus(self.texts, self.kind))[0]]
        except CorpusError:
            return []

    def fails(self) -> bool:
        if not self.secrets:
            return self.left() != self.texts
        return bool(_words(self.secrets) & _words(self.left()) - {"key"})  # a block's header


def _words(texts: list[str]) -> set[str]:
    text = " ".join(texts).casefold()
    return {*re.findall(r"[a-z\d]{3,}", text), *re.findall(r"\d(?: \d\b){2,}|\d\d[ /-]\d\d", text)}


def _corpus(texts: list[str], kind: str) -> Corpus:
    speakers = [Speaker(("Ana", "Ben")[n % 2]) for n in range(len(texts))]
    return Corpus.of(
        texts, title="case", kind=kind, format="text", speakers=speakers if kind == "chat" else None
    )


def _cases(file: Path) -> Iterator[Case]:
    rng, kind = random.Random(0), ""
    block = "\n".join(["-----BEGIN @-----", "{64}", "{64}", "{18}==", "-----END @-----"])
    for line in file.read_text("utf-8").splitlines()[1:]:
        if line.startswith("== "):
            kind = line.split()[1]
            continue
        line = re.sub(
            r"\{(\d+)([UDH]?)\}",
            lambda field: "".join(rng.choices(_ALPHABETS[field[2]], k=int(field[1]))),
            line.replace(r"\n", "\n").replace("{pem}", block.replace("@", "PRIVATE KEY")),
        )
        yield Case(kind, re.sub("[«»]", "", line).split(" | "), re.findall("«([^»]+)»", line))


def _sets() -> dict[str, list[Case]]:
    files = sorted(Path(__file__).parent.glob("redaction-*.txt"))
    return {file.stem.partition("-")[2]: list(_cases(file)) for file in files}


def _chat(cases: list[Case], share: float) -> Corpus:
    """5 MB of short messages: lines of Shakespeare, and a share of the chat cases."""
    rng = random.Random(0)
    lines = [line for p in locate("shakespeare").read_whole(silent) for line in p.text.splitlines()]
    chats = [case.texts for case in cases if case.kind == "chat"]
    texts, size = [], 0
    while size < 5_000_000:
        more = rng.choice(chats) if rng.random() < share else [rng.choice(lines).strip() or "ok"]
        texts += more
        size += sum(len(text) + 1 for text in more)
    return _corpus(texts, "chat")


def run() -> Iterator[Row]:
    sets = _sets()
    for name, cases in sets.items():
        for job, has_secret in (("Secrets missed", True), ("False alarms", False)):
            group = [case for case in cases if bool(case.secrets) == has_secret]
            yield Row(f"{job}, {name} set", sum(map(Case.fails, group)), f"of {len(group)}")
    for name in ("shakespeare", "big-brother", "python"):
        yield Row(
            f"Left out of {name}", redact(locate(name).read_whole(silent))[1].total(), "things"
        )
    for job, corpus, target in (
        ("Shakespeare, 5 MB", locate("shakespeare").read_whole(silent), "8 ms"),
        ("A chat, 5 MB, 2% cases", _chat(sets["tuned"], 0.02), "300 ms"),
        ("A chat, 5 MB, 10% cases", _chat(sets["tuned"], 0.1), "300 ms"),
    ):
        yield Row(job, 1000 * best_time(partial(redact, corpus), 9), "ms", target=target)


if __name__ == "__main__":
    for case in filter(Case.fails, _sets()["tuned"]):
        print("miss" if case.secrets else "alarm", case.texts, "->", case.left())
