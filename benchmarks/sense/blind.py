"""Have several bots' replies labelled blind, and report the figures.

    python -m benchmarks.sense.blind ask FOLDER SHEETS FILE...   shuffles the output of replies.py
    python -m benchmarks.sense.blind report FOLDER               reads FOLDER/1.grades and so on

Sheets and grades are as in `sample`, with one reply to each prompt.
"""

import json
import random
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean, median


def ask(folder, sheets, *files):
    rows = [json.loads(line) for file in files for line in Path(file).read_text().splitlines()]
    random.shuffle(rows)
    folder.mkdir(parents=True)
    for sheet in range(int(sheets)):
        part = rows[sheet :: int(sheets)]
        items = (
            f"{n} [{r['corpus']}] {r['prompt']}\n  a {r['text']}\n" for n, r in enumerate(part, 1)
        )
        (folder / f"{sheet + 1}.txt").write_text("".join(items), encoding="utf-8")
        (folder / f"{sheet + 1}.key").write_text(json.dumps(part))


def report(folder):
    groups = defaultdict(list)
    for path in folder.glob("*.grades"):
        rows = json.loads(path.with_suffix(".key").read_text())
        for number, grade in map(str.split, path.read_text().strip().splitlines()):
            row = rows[int(number) - 1] | {"grade": int(grade[1:])}
            for group in (row["corpus"], "all", f"all: {row['kind']}"):
                groups[row["bot"], group].append(row)
    print("| Bot | Replies | n | SSA | Sensible | Specific | Grammatical | New | Different | ms |")
    for (bot, group), rows in sorted(groups.items()):
        grammatical, sensible, specific = (mean(r["grade"] >= n for r in rows) for n in (1, 2, 3))
        new = mean(row["kind"] != "quoted" for row in rows)
        shares = (sensible + specific) / 2, sensible, specific, grammatical, new
        medians = (median(row.get(name, 0) for row in rows) for name in ("different", "ms"))
        cells = [
            bot,
            group,
            str(len(rows)),
            *map("{:.0%}".format, shares),
            *map("{:.0f}".format, medians),
        ]
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    command, folder, *rest = sys.argv[1:]
    {"ask": ask, "report": report}[command](Path(folder), *rest)
