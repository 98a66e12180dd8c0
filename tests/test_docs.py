"""The examples in the manual and in the docstrings really run, and its links lead somewhere."""

import doctest
import importlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in sorted((ROOT / "tui_markov").rglob("*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def pages_with(language):
    chosen = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.name)


@pages_with("pycon")
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


@pages_with("console")
def test_commands(page, tmp_path):
    """Each command succeeds. Where the page shows its output, that is what it prints."""
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"(?m)^\$ tui-markov(.*)\n((?:(?!\$ ).*\n)*)", block):
            line = f'"{sys.executable}" -m tui_markov{command}'
            done = subprocess.run(line, shell=True, cwd=tmp_path, capture_output=True)
            assert done.returncode == 0, done.stderr
            assert not shown or done.stdout.decode().split() == shown.split()


def test_the_bot_answers_learns_and_remembers(tmp_path):
    (bot,) = blocks(ROOT / "docs" / "markovify.md", "python")

    def talk(*lines):
        command, said = [sys.executable, "-X", "utf8", "-c", bot], "\n".join(lines).encode()
        done = subprocess.run(command, input=said, cwd=tmp_path, capture_output=True, check=True)
        return done.stdout.decode().splitlines()

    refusal, answer, post = talk("!about zebras", "My zebras are hungry.", "!post")
    assert "never says 'zebras'" in refusal
    assert 0 < len(answer) <= 280 >= len(post) > 0
    assert "zebras" in talk("!about zebras")[0]


@pytest.mark.parametrize("module", MODULES)
def test_docstring_examples(module):
    results = doctest.testmod(importlib.import_module(module))
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
