"""`Model.save`, files that come from elsewhere, and pickles."""

import os
import pickle
from pathlib import Path

import numpy as np
import pytest

from tui_markov import MarkovError, Model, arrayfile, library
from tui_markov.library import forgetting, storage
from tui_markov.reading import read_text

LINES = [
    "Ana: whats the wifi password",
    "Ben: bluebadger",
    "Ana: thanks",
    "+44 7700 900123: the surprise party is on. I love the rain.",
    "Ben: do you love the sun?",
]
CHAT = "\n".join(f"1/4/23, 7:02 PM - {line}" for line in LINES)
PROSE = "Love is a slow fire. The night is long. I love the night. Call 07700 900456 now."
SAMPLE = Path(__file__).with_name("version-1.model")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "bot.model"


@pytest.fixture
def never_indexed(monkeypatch):
    """A file that is refused gets no index, so nothing depends on its time of change."""
    monkeypatch.setattr("tui_markov.library.fingerprint._wait_for_the_clock", lambda _: None)


def taught(model):
    model.learn("The quokka loves the rain.", "Cy")
    model.learn("my pin is 4471", "Cy")
    return model


MODELS = {
    "plain": lambda: Model.from_text(CHAT),
    "characters": lambda: taught(Model.from_text(PROSE, tokens="char")),
    "blend": lambda: taught(Model.blend({Model.from_text(PROSE): 1, MODELS["characters"](): 3})),
}


def said(model):
    replies = [model.say(prompt, seed=1).facts() for prompt in ("Do you love rain?", "")]
    return model.title, model.voices, [*model.weights.values()][-1], replies


@pytest.mark.parametrize("make", MODELS.values(), ids=MODELS)
def test_a_saved_or_pickled_model_says_the_same(make, path):
    model = make()
    model.save(path)
    for copy in Model.open(path), Model.open(path), pickle.loads(pickle.dumps(model)):
        assert said(copy) == said(model)
        assert copy.restore(model.say(seed=1).record()).text == model.say(seed=1).text
        assert copy.learn("A wombat digs.") and "wombat" in copy.corpus.texts()[-1]


def test_a_model_whose_index_is_mapped_can_be_pickled(tmp_path):
    (text := tmp_path / "chat.txt").write_text(CHAT)
    Model.open(text)
    pickled = pickle.dumps(model := taught(Model.open(text)))
    assert said(pickle.loads(pickled)) == said(model)
    assert b"bluebadger" not in pickled and b"4471" not in pickled


@pytest.mark.parametrize("keep_secrets", [False, True])
def test_it_holds_no_secret_no_path_and_nothing_forgotten(tmp_path, path, keep_secrets):
    (folder := tmp_path / "notes").mkdir()
    (folder / "love.txt").write_text(PROSE)
    (folder / "bad.json").write_text("{")
    library.store("family", read_text(CHAT))
    model = taught(Model.blend({"family": 1, folder: 2}, keep_secrets=keep_secrets))
    library.forget(forgetting.by_phrase("family", "surprise party").selection)
    model.save(path)
    for private in "bluebadger", "900123", "900456", "4471", "surprise", "bad.json", tmp_path.name:
        assert private.encode() not in path.read_bytes()
    assert arrayfile.read_facts(path)["secret_hashes"] == []
    expected = {"rain.": 1 / 3, "night.": 1 / 3, "sun?": 1 / 3}
    assert Model.open(path).next_tokens("love the", order=1).keys() >= expected.keys()
    assert Model.open(path).next_tokens("the", order=1)["sun?"] == pytest.approx(1 / 6)


def test_it_can_be_added_but_is_no_part_of_a_folder(path):
    taught(Model.from_text(PROSE)).save(path)
    library.store("bot", library.fetch([str(path)]))
    assert Model.open("bot").corpus.texts() == Model.open(path).corpus.texts()
    (folder := path.parent / "texts").mkdir()
    (folder / "one.txt").write_text("Only this.")
    path.rename(folder / path.name)
    assert Model.open(folder).corpus.texts() == ["Only this."]


def test_a_file_of_the_library_opens_by_path_without_its_secrets(home):
    library.store("family", read_text(CHAT), keep_secrets=True)
    texts = Model.open(storage.find("family").path).corpus.texts()
    assert texts == Model.from_text(CHAT).corpus.texts()
    with pytest.raises(MarkovError, match="is an index"):
        Model.open(next(home.glob("cache/*/*.index")))


def test_the_first_version_opens():
    assert len(Model.open(SAMPLE.parents[1] / "library" / "version-1.corpus").corpus)
    model = Model.open(SAMPLE)
    assert model.weights == {"harbour": 1, "kitchen": 3}
    assert model.next_tokens("The") == {"kettle": 3 / 8, "quokka": 3 / 8, "ferry": 1 / 4}
    assert [voice.name for voice in model.voices] == ["Cy"]


def test_only_a_saved_model_is_replaced_and_only_when_the_new_one_is_whole(path, monkeypatch):
    model = Model.from_text(PROSE)
    (own := path.with_name("diary.txt")).write_text("Mine.")
    for target, message in (
        (own, "no saved model"),
        (own.parent, "no saved"),
        (path / "a", "folder"),
    ):
        with pytest.raises(MarkovError, match=message):
            model.save(target)
    model.save(path)
    taught(model).save(str(path))
    before = path.read_bytes()

    def full(_):
        raise OSError(28, "No space left")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(MarkovError, match="No space left"):
        Model.from_text(CHAT).save(path)
    assert path.read_bytes() == before and b"quokka" in before
    assert sorted(path.parent.iterdir()) == [path, own]


def data(text):
    return np.frombuffer(text, np.uint8)


PART = ["text", 1.0, "prose", "text", "word"]


@pytest.mark.parametrize(
    "harm",
    [
        *({"data": data(text)} for text in (b"\0\x1b[2J\0", b"\0a\x01b\0", b"\0\xff\0", b"\0a \0")),
        *({"data": data(text)} for text in (b"", b"\0", b"\0\0", b"a\0b\0", b"\0a\0b\0")),
        {"data": np.array([0, 97, 0], np.int32)},
        {"roles": data(b"\7")},
        {"speaker_ids": np.array([-1], np.int32)},
        {"place_ids": np.array([1], np.int32)},
        {"title": "\x1b]0;x\7"},
        {"title": 7},
        {"kind": "poem"},
        {"kind": []},
        {"speakers": [["\x1b[2J", ""]]},
        {"places": [[None, ""]]},
        {"places": None},
        {"model": "1"},
        {"parts": []},
        {"parts": [PART] * 17},
        *({"parts": [[*PART[:1], weight, *PART[2:]]]} for weight in (0, "1", float("nan"), 9**999)),
        *({"parts": [[*PART[:4], tokens]]} for tokens in ("bytes", None, 3)),
        *({"runs": runs} for runs in ([[1, 1]], [[0, 2]], [[0, -1]], [[0, 0.5]], 3)),
    ],
    ids=lambda harm: next(iter(harm)),
)
def test_a_hostile_file_is_refused(path, harm, never_indexed):
    Model.from_text("Just one passage.").save(path)
    facts, arrays = arrayfile.load(path)
    changed = arrays if harm.keys() <= arrays.keys() else facts
    changed |= harm
    arrayfile.save(path, facts, arrays)
    with pytest.raises(MarkovError, match=r"bot\.model .* is damaged"):
        Model.open(path)


def test_a_damaged_or_newer_file_is_refused(path, never_indexed):
    whole = SAMPLE.read_bytes()
    for at in range(8, len(whole), 37):
        for damaged in whole[:at], whole[:at] + bytes([whole[at] ^ 2]) + whole[at + 1 :]:
            path.write_bytes(damaged)
            with pytest.raises(MarkovError, match="damaged"):
                Model.open(path)
    facts, arrays = arrayfile.load(SAMPLE)
    arrayfile.save(path, facts | {"model": 2}, arrays)
    with pytest.raises(MarkovError, match=r"newer tui-markov\. Upgrade"):
        Model.open(path)
