import json
import sys
from types import SimpleNamespace

import pytest

from tui_markov import Model
from tui_markov.cli import main


@pytest.fixture
def naps(monkeypatch):
    naps = []
    clock = SimpleNamespace(sleep=naps.append, monotonic=lambda: 0)
    monkeypatch.setattr("tui_markov.cli.say.time", clock)
    return naps


def test_a_pipe_gets_the_library_s_reply_at_once(run, naps):
    result = run("say", "The cat", "-c", "pets.txt", "--seed", "1", "--order", "1")
    assert result.stdout == Model.open("pets.txt").say("The cat", seed=1, order=1).text + "\n"
    assert (result.stderr, naps) == ("", [])


def test_a_terminal_gets_the_same_reply_a_token_at_a_time(capsys, monkeypatch, naps):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    with pytest.raises(SystemExit):
        main(["say", "The", "-c", "pets.txt", "--seed=1", "--mode=continue", "--speed=0.01"])
    reply = Model.open("pets.txt").say("The", seed=1, mode="continue")
    assert capsys.readouterr().out == reply.text + "\n"
    assert naps == pytest.approx([100 * number for number in range(len(reply))])


def test_json_tells_where_each_token_came_from(run):
    reply = json.loads(run("say", "dog", "-c", "pets.txt", "--json", "--seed", "7").stdout)
    assert (reply["mode"], reply["seed"]) == ("reply", 7)
    assert "".join(token["text"] for token in reply["tokens"]) == reply["text"]
    assert all(token["text"].strip() in token["source"]["excerpt"] for token in reply["tokens"])


def test_many_replies_take_a_line_each(run):
    lines = run("say", "-n", "4", "-c", "pets.txt", "--order", "1", "--seed", "1").stdout
    assert len(set(lines.splitlines())) == lines.count("\n") == 4


def test_a_prompt_may_start_with_a_dash(run):
    result = run("say", "-c", "-", "--mode", "continue", "--", "--well", input="so it goes")
    assert result.stdout.startswith("--well")


def test_next_is_the_distribution(run):
    args = ("next", "Hello,", "-c", "hello.txt", "--order", "1")
    used = {"context": "Hello,", "order": 1, "backed_off": False}
    assert [json.loads(line) for line in run(*args, "--json").stdout.splitlines()] == [
        {"token": "World!", "probability": pytest.approx(2 / 3), "count": 2, **used},
        {"token": "Joe!", "probability": pytest.approx(1 / 3), "count": 1, **used},
    ]
    rows = [line.split() for line in run(*args).stdout.splitlines()]
    assert rows == [["World!", "2×", "66.67%", "█" * 30], ["Joe!", "1×", "33.33%", "█" * 15]]


def test_next_says_when_it_backed_off(run):
    assert run("next", "Oh Hello,", "-c", "hello.txt").stderr.splitlines() == [
        'The corpus never has "Oh Hello,", so the model backed off from order 2 to 1.',
        'After "Hello,", which the corpus has 3 times:',
        '(Punctuation is part of a word, so "be" and "be," are different words.)',
    ]
    assert "backed off" not in run("next", "Hello,", "-c", "hello.txt").stderr


def test_next_joins_its_words_and_names_the_start(run):
    apart, joined = (run("next", *w, "-c", "hello.txt") for w in (["Oh", "Hello,"], ["Oh Hello,"]))
    assert (apart.stdout, apart.stderr) == (joined.stdout, joined.stderr)
    assert run("next", "", "-c", "hello.txt").stderr.startswith("At the start of a passage, ")


def test_next_shows_white_space(run):
    assert run("next", ",", "-c", "hello.txt", "--tokens", "char").stdout.startswith('"␣"')
    assert '"\\n"' in run("next", "World!", "-c", "hello.txt").stdout


def test_weights_mix_probabilities(run):
    blend = ("-c", "hello.txt", "-c", "pets.txt", "--weights", "3,1")
    first = json.loads(run("next", "", *blend, "--order", "0", "--json").stdout.splitlines()[0])
    alone = Model.open("hello.txt").next_tokens("", order=0)["Hello,"]
    assert (first["token"], first["probability"]) == ("Hello,", pytest.approx(0.75 * alone))


def test_table_is_the_counts(run):
    result = run("table", "-c", "-", "--tokens", "char", "--order", "1", input="hello")
    assert json.loads(result.stdout) == {
        "\n": {"h": 1},
        "h": {"e": 1},
        "e": {"l": 1},
        "l": {"l": 1, "o": 1},
        "o": {"\n": 1},
    }


def test_ban_may_be_repeated(run):
    result = run("say", "The", "-c", "pets.txt", "--ban", "cat", "--ban", "dog", "--seed", "1")
    assert (
        result.stdout == Model.open("pets.txt").say("The", ban=["cat", "dog"], seed=1).text + "\n"
    )
    assert not {"cat", "dog"} & set(result.stdout.split())
