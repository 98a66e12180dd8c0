import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from tui_markov import Model

ODD_NAMES = ["O'Neil, Jo", "$(echo hi)", "Zoë *", 'Wow! "a:b"', "a\\b `c`"]


@pytest.fixture
def complete(run, monkeypatch):
    """What the program answers when Tab is pressed at the end of these words."""

    def answer(*words, shell="bash"):
        with monkeypatch.context() as patch:
            patch.setenv("_TUI_MARKOV_COMPLETE", f"{shell}_complete")
            patch.setenv("COMP_WORDS", "\n".join(["tui-markov", *words]))
            patch.setenv("COMP_CWORD", words[-1] if shell == "fish" else str(len(words)))
            return run().stdout

    return answer


@pytest.fixture
def offered(complete):
    def values(*words):
        lines = complete(*words).splitlines()
        return [line.removeprefix("plain,") for line in lines if line.startswith("plain,")]

    return values


@pytest.mark.parametrize(
    ("words", "values"),
    [
        (["s"], ["say", "score", "shakespeare", "sea"]),
        (["--seed", "1", "s"], ["shakespeare", "sea"]),
        (["say", "--max-c"], ["--max-copy", "--max-chars"]),
        (["say", "--mode", ""], ["auto", "reply", "continue"]),
        (["say", "--format", "wh"], ["whatsapp"]),
        (["say", "-c", "F"], ["farm"]),
        (["remove", ""], ["farm", "sea"]),
        (["add", "ali"], ["alice"]),
        (["say", "-c", "farm", "--voice", "a"], ["ANA"]),
        (["say", "-c", "farm", "-c", "sea", "--voice", "=", "c"], ["CLEO"]),
        (["sea", "--voice", "d"], ["DAN"]),
        (["say", "-c", "nothing", "--voice", ""], []),
        (["say", "-c", "-", "--voice", ""], []),
    ],
)
def test_what_is_offered(farm_and_sea, offered, words, values):
    assert [value.lower() for value in offered(*words)] == [value.lower() for value in values]


def test_a_file_is_not_indexed_for_its_voices(offered):
    Path("talk.csv").write_text("speaker,text\nAna,hello there\nBen,how are you\n")
    assert offered("say", "-c", "talk.csv", "--voice", "A") == []
    Model.open("talk.csv")
    assert offered("say", "-c", "talk.csv", "--voice", "A") == ["Ana"]


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_a_value_keeps_its_option_where_the_shell_replaces_the_word(complete, shell):
    assert "--mode=reply" in complete("say", "--mode=r", shell=shell)


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize("quote", ["", "'", '"'])
def test_bash_reads_each_name_back_as_it_is(run, offered, quote):
    rows = "".join('"{}",hello there\n'.format(name.replace('"', '""')) for name in ODD_NAMES)
    Path("odd.csv").write_text(f"speaker,text\n{rows}", encoding="utf-8")
    run("add", "odd.csv")
    # As in click's script, and then as the finished word is read.
    script = "".join(
        f"read value <<< {shlex.quote(value)}; q={shlex.quote(quote)}\n"
        "eval \"printf '%s\\n' $q$value$q\"\n"
        for value in offered("say", "-c", "odd", "--voice", quote)
    )
    said = subprocess.run(["bash", "-c", script], capture_output=True, check=True).stdout
    assert sorted(said.decode().splitlines()) == sorted(ODD_NAMES)
