import json
import os
from pathlib import Path

import pytest

from tui_markov import Model, library
from tui_markov.library import storage


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_the_library_keeps_its_own_copy(run):
    assert "'hello'. Plain text: 1 passage, 6 words." in run("add", "hello.txt").stdout
    text = Path("hello.txt").read_text()
    Path("hello.txt").rename("moved.txt")
    assert objects(run("cat", "hello", "--json")) == [{"speaker": None, "text": text}]
    assert objects(run("list", "--json"))[-1]["name"] == "hello"
    assert run("list").stdout.splitlines()[-1].split() == ["hello", "ready", "6", "Plain", "text"]
    assert run("remove", "hello").exit_code == 0
    assert (run("cat", "hello").exit_code, Path("moved.txt").read_text()) == (1, text)


def test_add_replaces_only_when_told(run):
    run("add", "hello.txt", "--name", "mine")
    refused = run("add", "pets.txt", "--name", "Mine", input="y\n")
    assert refused.exit_code == 1 and "--append" in refused.stderr and "--yes" in refused.stderr
    assert "Added to 'mine'" in run("add", "pets.txt", "--name", "mine", "--append", "-y").stdout
    assert len(objects(run("cat", "mine", "--json"))) == 3
    run("add", "pets.txt", "--name", "mine", "--yes")
    assert run("cat", "mine").stdout == run("cat", "pets.txt").stdout


def test_a_copy_of_ones_own_stands_for_a_book(run):
    assert run("add", "pets.txt", "--name", "1984").exit_code == 0
    assert run("cat", "1984").stdout == Path("pets.txt").read_text(encoding="utf-8")


def test_standard_input_is_a_source_and_its_escapes_are_dropped(run):
    run("add", "-", "--name", "piped", input="A \x1b[31mred\x1b[0m kettle sang all night.\x07")
    assert run("cat", "piped").stdout == "A red kettle sang all night.\n"


def test_cat_names_the_speakers(run):
    Path("talk.csv").write_text("author,note,reply\nAda,Tea is ready,x\nBo,On my way,y\n")
    assert run("cat", "talk.csv", "--column", "note").stdout == "Ada: Tea is ready\nBo: On my way\n"


def test_a_script_without_spaces_is_measured_in_characters(run):
    added = run("add", "-", "--name", "猫", input="吾輩は猫である。名前はまだ無い。").stdout
    assert added.splitlines() == [
        "Added '猫'. Plain text: 1 passage, 16 characters.",
        "  吾輩は猫である。名前はまだ無い。",
        "Chat with it: tui-markov 猫",
    ]
    assert json.loads(run("list", "--json").stdout.splitlines()[-1])["words"] == 8


def test_add_says_that_it_found_names(run):
    added = run("add", "-", "--name", "my hens", input="Ada\nBo\nCleo\nDot\nEve").stdout
    assert "List of names: 5 passages" in added
    assert added.endswith('tui-markov "my hens"\n')


def export(name, first, last):
    lines = (
        f"1/2/24, 10:{n:02} - {('Ada', 'Bo')[n % 2]}: note {n} here" for n in range(first, last)
    )
    Path(name).write_text("\n".join(lines))
    return name


def test_appending_a_newer_export_says_what_was_new(run):
    run("add", export("may.txt", 0, 10), "--name", "family")
    again = "add", export("june.txt", 0, 14), "--name", "family", "--append"
    assert "New messages: 4. Already there: 10." in run(*again).stdout
    assert run(*again).stdout.startswith("Nothing was added")
    assert run("cat", "family").stdout == run("cat", "june.txt").stdout


def test_appending_needs_a_corpus(run):
    run("add", "hello.txt", "--name", "family")
    mistyped = run("add", "missing.txt", "--name", "famly", "--append")
    assert mistyped.exit_code == 1 and "Did you mean 'family'" in mistyped.stderr
    assert run("add", "pets.txt", "--append").exit_code == 1
    assert objects(run("list", "--json"))[-1]["name"] == "family"


def test_replacing_says_so(run):
    assert run("add", "hello.txt", "--name", "mine", "--yes").stdout.startswith("Added 'mine'")
    replaced = run("add", "pets.txt", "--name", "mine", "--yes").stdout
    assert replaced.startswith("Replaced 'mine' (6 words)")


@pytest.mark.parametrize(
    ("flags", "typed", "status"), [((), "\n", 1), ((), "y\n", 0), (("--yes",), "", 0)]
)
def test_on_a_terminal_remove_asks(run, monkeypatch, flags, typed, status):
    run("add", "hello.txt")
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda _: True)
    assert run("remove", "hello", *flags, input=typed).exit_code == status
    assert len(storage.everything()) == status


def test_every_index_can_be_removed(run, home):
    run("add", "hello.txt")
    for corpus in ("hello", "pets.txt"):
        run("say", "-c", corpus)
    assert [run("remove", *bad).exit_code for bad in ((), ("hello", "--indexes"))] == [2, 2]
    assert len([*home.glob("cache/*/*")]) == 2
    assert run("remove", "--indexes").exit_code == 0
    assert [*home.glob("cache/*")] == [] and run("say", "-c", "hello").exit_code == 0


def test_any_command_sweeps_once_in_a_while(run, home):
    for corpus in ("hello.txt", "pets.txt"):
        run("say", "-c", corpus)
    Path("pets.txt").unlink()
    os.utime(home / "cache", (0, 0))
    run("say", "-c", "hello.txt")
    assert len([*home.glob("cache/*/*")]) == 1


def test_add_shows_three_samples_without_their_secrets(run):
    texts = ["hello", "mail me at ana@example.org", "the ferry is late", "so walk " * 50]
    Path("chat.txt").write_text("".join(f"1/4/23, 7:02 PM - Ana: {text}\n" for text in texts))
    samples = run("add", "chat.txt").stdout.splitlines()[1:4]
    assert samples[:2] == ["  Ana: hello", "  Ana: the ferry is late"]
    assert samples[2].startswith("  Ana: so walk so walk") and samples[2].endswith("…")


def test_an_export_of_several_chats(run):
    for title in ("Boat club", "Hens"):
        Path("export", title).mkdir(parents=True)
        Path("export", title, "_chat.txt").write_text(f"1/4/23, 7:02 PM - Ana: to {title}")
    Path("export/notes.txt").write_text("Not a message.")
    added = run("add", "export")
    assert "2 chats: Boat club (1), Hens (1). --chat" in added.stdout
    assert added.stderr == "Skipped as not messages: notes.txt.\n"
    assert "Added 'boat-club'" in run("add", "./export", "--chat", "boat").stdout
    for source in ("export", "./export"):
        assert run("cat", source, "--chat", "hens").stdout == "Ana: to Hens\n"


def test_learned_messages_are_said_listed_and_removed(run):
    run("add", "pets.txt")
    library.learn("pets", "A quokka smiles.", "Ana")
    assert run("cat", "pets").stdout.endswith("\nAna: A quokka smiles.\n")
    assert run("say", "-c", "pets", "--sentences", "1", "A quokka...").stdout.count("smiles.") == 1
    assert run("list").stdout.endswith("\npets has 1 learned message.\n")
    assert "words and 1 learned message)" in run("add", "pets.txt").stderr
    assert run("remove", "pets", "--learned").stdout == "Removed 1 learned message from 'pets'.\n"
    assert "quokka" not in run("cat", "pets").stdout


def test_a_saved_model_is_said_from_and_added(run):
    Model.open("pets.txt").save("pets.model")
    said = run("say", "-c", "pets.txt", "--seed", "1").stdout
    assert run("say", "-c", "pets.model", "--seed", "1").stdout == said
    assert "Added 'pets'" in run("add", "pets.model").stdout
    assert run("cat", "pets").stdout == run("cat", "pets.txt").stdout
