"""Run the benchmarks: `python -m benchmarks [NAME ...]`. Each prints a Markdown table."""

import os
import sys
import tempfile
from importlib import import_module

from benchmarks.measure import Row

ON_REQUEST = ("limit",)
USUAL = ("peers", "learning", "smoothing", "reading", "redaction", "scale", "app")


def line(row: Row) -> str:
    peer = ratio = ""
    if row.theirs is not None:
        peer = f"{row.peer}, {figure(row.theirs)}"
        ours, theirs = row.ours or 1e-9, row.theirs or 1e-9
        more_is_better = row.unit.endswith("/s") or row.unit == "%" or row.unit == "words"
        ratio = f"{figure(ours / theirs if more_is_better else theirs / ours)}x"
    return f"| {row.job} | {figure(row.ours)} {row.unit} | {peer} | {ratio} | {row.target} |"


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def main(names: list[str]) -> None:
    if unknown := set(names) - {*USUAL, *ON_REQUEST}:
        sys.exit(
            f"No benchmark called {unknown.pop()}. Choose from: {' '.join(USUAL + ON_REQUEST)}"
        )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["TUI_MARKOV_HOME"] = home
        for name in names or USUAL:
            print(
                f"\n## {name}\n\n| Job | Ours | Peer | Our lead | Target |\n|---|---|---|---|---|"
            )
            for row in import_module(f"benchmarks.{name}").run():
                print(line(row), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
