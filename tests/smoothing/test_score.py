import json
from dataclasses import asdict
from pathlib import Path

import pytest
from click.testing import CliRunner

from tui_markov import MarkovError, Model
from tui_markov.cli import main
from tui_markov.settings import Settings

CORPUS = "the cat sat\nthe dog sat\nthe cat ran\na dog ran\nthe cat sat down\n"
TEXT = "the cat sat,\nthe dog ran\n"  # on its own, this would be taken for verse


@pytest.fixture
def model():
    return Model.from_text(CORPUS, format="lines")


@pytest.fixture
def score(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("corpus.txt").write_text(CORPUS)
    Path("text.txt").write_text(TEXT)
    Path("text.csv").write_text('id,text\n1,"the cat sat,"\n2,the dog ran\n')
    return lambda *args, input=None: CliRunner().invoke(
        main, ["score", *args, "-c", "corpus.txt"], input=input, catch_exceptions=False
    )


def test_counts_line_ends_and_unknown_words(model):
    score = model.score(TEXT)
    assert (score.tokens, score.unknown) == (8, 1)
    assert model.score("The cat").unknown == 1


def test_reads_the_text_as_the_corpus_was_read(model):
    assert model.score(TEXT, format="text").tokens == 7
    assert Model.from_text(CORPUS, format="text").score(CORPUS).tokens == 17
    assert model.score('n,said\n1,"the cat sat,"\n2,the dog ran', column="said") == model.score(
        TEXT
    )


def test_a_line_break_is_not_a_boundary():
    assert Model.from_text("ab", format="code", tokens="char").score("a\nb").unknown == 1


def test_takes_settings(model):
    assert model.score(TEXT, **asdict(Settings())) == model.score(TEXT, order=4)
    assert model.score("cat", tokens="char").tokens == 4


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [(" \n", {}, "is empty"), ("a", {"order": 33}, "0 to 32"), ("a", {"ordre": 1}, "no setting")],
)
def test_refuses_bad_input(model, text, options, message):
    with pytest.raises(MarkovError, match=message):
        model.score(text, **options)


@pytest.mark.parametrize("file", ["text.txt", "text.csv", "-"])
def test_the_command_agrees_with_the_library(score, model, file):
    printed = score(file, "--order", "2", "--json", input=TEXT).stdout
    assert json.loads(printed) == model.score(TEXT, 2)._asdict()


def test_one_order_is_one_line_and_what_it_means(score, model):
    perplexity = model.score(TEXT, 0).perplexity
    expected = f"Perplexity at order 0: {perplexity:.3f} over 8 tokens, 1 unknown.\n"
    figure, meaning = score("text.txt", "--order", "0").stdout.split("\n\n")
    assert figure + "\n" == expected
    assert f"die with {perplexity:.1f} sides" in " ".join(meaning.split())


@pytest.mark.parametrize("args", [["the cat sat."], ["sat and/or ran"], ["text.txt", "--text"]])
def test_a_sentence_is_scored_as_it_was_typed(score, model, args):
    result = score(*args, "--order", "2", "--json")
    assert json.loads(result.stdout) == model.score(args[0], 2)._asdict()
    assert ("as a sentence" in result.stderr) == ("--text" not in args)


def test_compares_the_orders(score, model):
    rows = [json.loads(line) for line in score("text.txt", "--json").stdout.splitlines()]
    assert rows == [model.score(TEXT, n)._asdict() | {"order": n} for n in range(7)]
    best = min(rows, key=lambda row: row["perplexity"])
    _, *bars, verdict = score("text.txt").stdout.partition("\n\n")[0].splitlines()
    assert verdict.startswith(f"Order {best['order']} is best: {best['perplexity']:.3f}")
    assert bars[best["order"]].count("█") == min(bar.count("█") for bar in bars) > 0


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["missing.txt"], "There is no"),
        (["my text.txt"], "add --text"),
        (["./my texts"], "add --text"),
        (["x" * 5000], "There is no"),
        (["text.txt", "-c", "text.csv"], "not on a blend"),
        (["text.txt", "--smoothing", "backoff"], "no perplexity"),
    ],
)
def test_the_command_explains_a_mistake(score, args, message):
    result = score(*args)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_only_a_sentence_has_its_unknown_words_named(score):
    printed = score("the cat sat.").stdout
    assert "over 4 tokens, 1 unknown" in printed and 'Unknown here: "sat."\n' in printed
    assert "Punctuation" in printed and "The end of each passage counts" in printed
    assert "sat," not in score("text.txt").stdout


def test_a_sentence_is_summed_up_at_the_order_of_the_model(score, model):
    order = model.resolve(Settings()).order
    perplexity, printed = model.score("sat cat the", order).perplexity, score("sat cat the").stdout
    assert f"At order {order}, the model's own: {perplexity:.3f}" in printed
    assert f"{perplexity:.{int(perplexity < 10)}f} sides" in printed
