"""Secrets and forgotten passages, from the file to every output and to the disk."""

import json
from pathlib import Path

import pytest

from tui_markov import Model, library
from tui_markov.arrayfile import save
from tui_markov.cli import terminal
from tui_markov.errors import CorpusError
from tui_markov.library import forgetting, storage
from tui_markov.reading import read_text

SECRETS = ("bluebadger", "900123", "900456", "4111")
MESSAGES = [
    "Ana: who is cooking tonight",
    "Ben: whats the wifi password",
    "Ana: bluebadger",
    "Ben: thanks, I am cooking pasta tonight",
    "+44 7700 900456: hello all, I am new here",
    "Ana: the plumber is on 07700 900123",
    "Ben: Cleo’s getting a DIVORCE, tell nobody",
    "Ana: my card is 4111 1111 1111 1111",
    "Ben: the divorced life of a plumber",
    "Ana: see you all at dinner tonight",
]


def export(name, messages=MESSAGES):
    lines = (f"1/4/23, 7:{minute:02} PM - {text}\n" for minute, text in enumerate(messages))
    Path(name).write_text("".join(lines), encoding="utf-8")
    return name


def on_disk(folder):
    return b"".join(f.read_bytes() for f in folder.rglob("*") if f.is_file()).decode("latin-1")


def leaked(text):
    return [secret for secret in SECRETS if secret in text]


@pytest.fixture
def family(run):
    return run("add", export("chat.txt"), "--name", "family")


@pytest.mark.parametrize("corpus", ["family", "chat.txt", "-"])
def test_no_command_prints_a_secret(run, family, home, corpus):
    def printed(*args):
        done = run(*args, input=Path("chat.txt").read_bytes())
        assert done.exit_code == 0
        return done.output

    assert not leaked(printed("cat", corpus))
    for command in (["table"], ["next", ""], ["say", "-n", "20", "--json"]):
        assert not leaked(printed(*command, "-c", corpus))
    assert not leaked(printed("table", "-c", corpus, "-c", "pets.txt"))
    assert not leaked(on_disk(home / "cache"))
    assert len(leaked(printed("cat", corpus, "--keep-secrets"))) == len(SECRETS)
    assert leaked(printed("table", "-c", corpus, "--keep-secrets"))
    assert not leaked(printed("table", "-c", corpus))


def test_add_counts_what_it_leaves_out_and_stores_it_all(family, home):
    assert "Left out 4 secrets: 2 phone numbers, 1 password, 1 card number." in family.output
    assert len(leaked(on_disk(home / "corpora"))) == len(SECRETS)


def test_a_chat_is_not_named_after_a_phone_number(run, home):
    for number in ("900456", "900123"):
        assert not leaked(run("add", export(f"Chat with +44 7700 {number}.txt")).output)
    first, _ = storage.everything()
    assert not leaked(run("say", "--json", "-c", first.name).output + on_disk(home / "cache"))


def test_the_library_keeps_secrets_only_when_asked(family):
    text = Path("chat.txt").read_text(encoding="utf-8")
    for make in (
        lambda **how: Model.from_text(text, **how),
        lambda **how: Model.open("family", **how),
        lambda **how: Model.blend({"family": 1, "pets.txt": 1}, **how),
    ):
        assert leaked(str(make(keep_secrets=True).table()))
        assert not leaked(str((make().table(), make().voices, make().prompts)))


def test_keeping_survives_append_rename_and_forget_but_not_replacing(run):
    run("add", export("chat.txt"), "--name", "family", "--keep-secrets")
    run("add", export("more.txt", ["Ana: a new day"]), "--name", "family", "--append")
    library.rename("family", "kin")
    assert not leaked(run("forget", "kin", "plumber", "--yes").output)
    assert "bluebadger" in run("cat", "kin").output
    run("add", "kin", "--name", "kin", "--yes")
    assert not leaked(run("cat", "kin").output)
    run("add", "more.txt", "--name", "kin", "--append", "--keep-secrets")
    assert "bluebadger" in run("cat", "kin").output


def test_a_text_of_secrets_alone_is_not_added(run):
    done = run("add", export("chat.txt", MESSAGES[5:8:2]))
    assert (done.exit_code, storage.everything()) == (1, []) and "--keep-secrets" in done.stderr


def test_a_file_is_scored_whole(run, family):
    def tokens(*options):
        done = run("score", "chat.txt", "-c", "family", "--order", "1", "--json", *options)
        return json.loads(done.stdout)["tokens"]

    assert tokens() == tokens("--keep-secrets")


def test_forgetting_lists_then_deletes_every_copy(run, family, home):
    for corpus, tokens in (("family", "word"), ("family", "char"), ("chat.txt", "word")):
        run("say", "-c", corpus, "--tokens", tokens)
    asked = run("forget", "family", "cleo's", "getting")
    assert (asked.exit_code, asked.stdout) == (1, MESSAGES[6] + "\n") and "--yes" in asked.stderr
    assert "DIVORCE" in run("cat", "family").output
    assert "forgot 1 passage" in run("forget", "family", "divorce", "--yes").output
    assert "DIVORCE" not in on_disk(home) and "divorced life" in run("cat", "family").output
    assert "DIVORCE" in Path("chat.txt").read_text(encoding="utf-8")


def test_a_terminal_is_asked(run, family, monkeypatch):
    asked = []
    monkeypatch.setattr(terminal, "confirm", lambda situation, *_: asked.append(situation))
    run("forget", "family", "tonight")
    assert asked == ["This deletes 3 passages from 'family' for good."]


@pytest.mark.parametrize("how", ["--append", "--yes"])
def test_a_newer_export_does_not_bring_it_back(run, family, home, how):
    run("forget", "family", "divorce", "--yes")
    library.rename("family", "kin")
    before = run("cat", "kin").output
    done = run("add", export("new.txt", [*MESSAGES, "Ben: good night"]), "--name", "kin", how)
    assert "1 forgotten passage stays out." in done.output
    assert run("cat", "kin").output == before + "Ben: good night\n"
    run("add", export("one.txt", MESSAGES[6:7]), "--name", "kin", how)
    assert "DIVORCE" not in on_disk(home)


def test_forgetting_a_question_does_not_expose_its_answer(run, family, home):
    listed = run("forget", "family", "wifi", "--yes").stdout.splitlines()
    assert listed[:2] == [MESSAGES[1], "Ana: [a secret, not shown]"]
    assert "bluebadger" not in on_disk(home)


def test_the_list_hides_numbers_and_speakers_named_by_them(run, family):
    assert run("forget", "family", "900123").stdout == "Ana: [a secret, not shown]\n"
    assert run("forget", "family", "new here").stdout.startswith("Person 1: hello")


@pytest.mark.parametrize(
    ("corpus", "phrase", "remedy"),
    [
        ("shakespeare", "love", "`tui-markov add shakespeare`"),
        ("pets.txt", "cat", "never changes"),
        ("famly", "cat", "Did you mean 'family'?"),
        ("family", "divor", "No passage"),
        ("family", ".*", "No passage"),
        ("family", " ", "empty"),
        ("pets", "cat", "`tui-markov remove pets`"),
    ],
)
def test_what_cannot_be_forgotten(run, family, corpus, phrase, remedy):
    run("add", "pets.txt")
    done = run("forget", corpus, phrase, "--yes")
    assert done.exit_code == 1 and remedy in done.stderr


def test_another_corpus_with_the_text_is_named(run, family):
    run("add", "chat.txt", "--name", "copy")
    assert "still in 'copy'" in run("forget", "family", "divorce", "--yes").stderr


def test_a_corpus_that_changed_after_the_list_forgets_nothing(run, family):
    proposal = forgetting.by_phrase("family", "divorce")
    run("forget", "family", "cooking", "--yes")
    with pytest.raises(CorpusError, match="changed meanwhile"):
        library.forget(proposal.selection)


def test_prose_is_found_by_what_was_learned_and_a_heading_leaves_its_section(home):
    text = "# Zebra days\n\nIt rained. Ring 07700 900123 now. We left.\n\n# Later\n\n猫が好きです。"
    library.store("diary", read_text(text, format="markdown"))
    proposal = forgetting.by_passage("diary", "It rained. We left.")
    assert proposal.lines == ["It rained. We left. [a secret, not shown]"]
    assert forgetting.by_phrase("diary", "好き").lines == ["猫が好きです。"]
    library.forget(forgetting.by_phrase("diary", "zebra").selection)
    assert "Zebra" not in on_disk(home)


def test_an_old_corpus_called_forget_still_works(run):
    facts, arrays = library.fetch([export("chat.txt")]).pack()
    facts |= {"version": 1, "words": 60, "revision": "0"}
    save(storage.place_for("forget").path, facts, arrays)
    assert "\nforget " in run("list").output
    assert "pasta" in (text := run("cat", "forget").output) and not leaked(text)
    assert "needs a terminal" in run("forget", "--order", "3").stderr
    assert run("forget", "forget", "pasta", "--yes").exit_code == 0
    assert run("remove", "forget").exit_code == 0
    assert run("forget").exit_code == 2
