"""`say -`, and `say` with a standard input that it is not to read."""

import json
import os
import subprocess
import sys

import pytest

from tui_markov import Chat, Model
from tui_markov.cli import terminal

PETS = ("-c", "pets.txt", "--seed", "1")


def test_the_lines_are_one_conversation(run):
    prompts = ["Where is the cat?", "Tell me more", "", "Where is the cat?"]
    result = run("say", "-", *PETS, input="\r\n".join(prompts))
    chat = Chat(Model.open("pets.txt"))
    replies = [" ".join(chat.say(prompt, seed=1).text.split()) for prompt in prompts]
    assert (result.stdout.splitlines(), result.stderr, result.exit_code) == (replies, "", 0)


def test_a_bad_line_gets_a_line_and_the_rest_are_answered(run):
    lines = b"The cat\n" + b"long " * 20 + b"\n\xff\x1b[2J\x00 The dog\n"
    args = ("say", "-", *PETS, "--mode", "continue", "--max-chars", "60")
    result = run(*args, input=lines)
    first, failed, last = result.stdout.splitlines()
    assert (first[:8], failed, last[:10]) == ("The cat ", "", "\ufffd The dog ")
    assert (result.stderr[:17], result.exit_code) == ("Error on line 2: ", 1)
    objects = map(json.loads, run(*args, "--json", input=lines).stdout.splitlines())
    assert ["error" in each for each in objects] == [False, True, False]


@pytest.mark.parametrize("args", [("-c", "-"), ("-n", "2")])
def test_what_does_not_go_with_it(run, args):
    assert run("say", "-", *args, input="hello").exit_code == 2


def test_each_reply_comes_before_the_next_line_is_sent():
    command = [sys.executable, "-m", "tui_markov", "say", "-", *PETS]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as bot:
        for word in (b"cat", b"fish"):
            bot.stdin.write(b"Tell me about the %s\n" % word)
            bot.stdin.flush()
            assert word in bot.stdout.readline()
        bot.stdin.close()
        assert bot.wait() == 0


@pytest.mark.parametrize(
    ("args", "waiting", "is_noted"),
    [((), "hello", True), ((), "", False), (("",), "hello", False), (("hi",), "hello", False)],
)
def test_a_prompt_that_was_piped_is_not_ignored_in_silence(run, args, waiting, is_noted):
    result = run("say", *args, *PETS, input=waiting)
    assert result.stdout.strip()
    assert ("`say -`" in result.stderr) == is_noted


@pytest.mark.skipif(sys.platform != "linux", reason="others may not tell that a pipe has ended")
def test_a_pipe_is_neither_read_nor_waited_for(monkeypatch):
    reading, writing = os.pipe()
    with os.fdopen(reading, encoding="utf-8") as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        assert terminal.may_have_input()
        os.write(writing, b"hello\n")
        os.close(writing)
        assert terminal.may_have_input()
        assert stdin.read() == "hello\n"
        assert not terminal.may_have_input()


def test_contains_takes_a_word_that_other_settings_treat_as_unset(run):
    result = run("say", "-c", "-", "--contains", "off", input="It is on. It is off. So be it.")
    assert "off" in result.stdout
    assert "never says 'none'" in run("say", *PETS, "--contains", "none").stderr
