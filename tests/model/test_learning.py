"""`learn`, and `from_text` with separate passages."""

import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest

from tui_markov import MarkovError, Model
from tui_markov.answering.prepared import PreparedCorpus
from tui_markov.index import index as index_module
from tui_markov.index import suffix_array
from tui_markov.index.index import Index
from tui_markov.messages import LearnedMessage
from tui_markov.redaction.screen import Screen

TEXT = "The cat sat on the mat. The dog sat on the log. Do you like rain? I like the sun."
NEW = "The quokka is my friend."
KN = {"smoothing": "kneser-ney"}
PIECES = ["a", "b", "A", "I am", "sorry,", "Mr.", "dogs.", "dog?", '"no"', "é", "日本", "x\n  y"]


def texts(model):
    return model.corpus.texts()


def arrays_of(index):
    words, usage, cues, closeness = PreparedCorpus.of(index)[1:5]
    tables = {name: getattr(words, name) for name in ("ends", "stems", "breaks", "clause_starts")}
    tables |= {"sayable": words.sayable, "ranks": closeness.ranks, **vars(cues)}
    return {**index.pack()[1], **tables, "nouns": usage.nouns, "found": words.find([1])}


@pytest.mark.parametrize("tokens", ["word", "symbol", "char"])
@pytest.mark.parametrize("seed", range(6))
def test_an_extended_index_equals_a_rebuilt_one(tokens, seed, monkeypatch):
    monkeypatch.setattr(index_module, "_SETTLED_TOKENS", (0, 10**6)[seed % 2])
    rng, pieces = Random(seed), PIECES[: (1, 2, 12)[seed % 3]]  # few pieces make deep ties

    def passage():
        return " ".join(rng.choices(pieces, k=rng.choice([1, 3, 45])))

    model = Model.from_text([passage() for _ in range(1 + 2 * seed)], tokens=tokens)
    for step in range(3):
        for _ in range(rng.randint(1, 3)):
            model.learn(rng.choice([passage(), f"New{step} {passage()}", *texts(model)]), "Ana")
        extended = model._index()
        ours, rebuilt = (
            arrays_of(extended),
            arrays_of(Index.build(model.corpus, extended.tokenizer)),
        )
        assert [name for name in ours if not np.array_equal(ours[name], rebuilt[name])] == []


def test_only_the_new_text_is_sorted_unless_there_is_much_of_it(monkeypatch):
    model, sizes, sort = Model.from_text(TEXT * 50), [], suffix_array.sort_contexts
    monkeypatch.setattr(
        suffix_array, "sort_contexts", lambda i, p: sizes.append(len(i)) or sort(i, p)
    )
    model.learn(NEW)
    assert model.next_tokens("quokka") == {"is": 1}
    assert max(sizes) < 10
    model.learn("many words " * 6000)
    assert model.next_tokens("many") == {"words": 1}
    assert max(sizes) == len(model._index().ids) - 1


@pytest.mark.parametrize("settings", [{}, {"tokens": "symbol"}, {"tokens": "char"}, KN])
def test_the_next_reply_can_use_it(settings):
    model = Model.from_text(TEXT)
    assert "quokka" not in model.say("Who is the quokka?", seed=1, **settings).text
    assert model.learn(NEW) is True
    assert "quokka" in model.say("Who is the quokka?", seed=1, **settings).text
    greedy = {"temperature": 0, "max_copy": 0, "sentences": 1, **settings}
    reply = model.say("The quokka", mode="continue", **greedy)
    assert (reply.text, reply[-1].source.title) == (NEW, "Learned messages")
    assert model.table(order=1)["quokka"] == {"is": 1}
    assert model.score(NEW).unknown == 0


def test_a_speaker_becomes_a_voice_or_adds_to_one(big_brother):
    model = Model.blend({big_brother: 1, Model.from_text(TEXT): 1})
    first = model.voices[0]
    model.learn(NEW, "Zed")
    model.learn("Wombats dig.", first.name.lower())
    assert model.voices[0] == first._replace(words=first.words + 2)
    assert model.voices[-1].name == "Zed"
    assert "quokka" in model.say("Who is the quokka?", voice="Zed", seed=1).text


def test_a_novel_keeps_its_speech_and_its_people():
    novel = '"We row to the far island today," said Ada.\n\n"It is a long way to go," said Tom.\n\n'
    model = Model.from_text(novel * 40)
    before = {voice.name: voice.words for voice in model.voices}
    model.learn('The quokka "smiles at everyone, and so it should," all day.')
    model.learn("Wombats dig.", "Ada")
    assert {voice.name: voice.words for voice in model.voices} == before | {
        "Ada": before["Ada"] + 2
    }
    rebuilt = Index.build(model.corpus, model._index().tokenizer)
    assert np.array_equal(rebuilt.speech.narrated, model._index().speech.narrated)


def test_a_blend_has_what_its_parts_had_learned_and_learns_into_its_heaviest():
    light, heavy = Model.from_text("x a."), Model.from_text("x b.")
    light.learn("x c.")
    blend = Model.blend({light: 1, heavy: 3})
    light.learn("x late.")
    blend.learn("x d.")
    assert blend.next_tokens("x") == {"b.": 3 / 8, "d.": 3 / 8, "a.": 1 / 8, "c.": 1 / 8}
    assert texts(heavy) == ["x b."]
    assert Model.blend({light: 1, heavy: 1})._index().original is blend._index().original


def test_a_reply_that_is_streaming_goes_on_as_it_began():
    settings = {"sentences": 0, "max_tokens": 300, "seed": 1}
    model = Model.from_text(TEXT)
    expected, reply = model.say(**settings).text, model.say(**settings)
    first = reply[0]
    model.learn("The " * 50)
    assert model.say(**settings).text != expected == reply.text
    assert first.candidates()


def test_threads_may_learn_and_reply_at_once():
    model, barrier = Model.from_text(TEXT), threading.Barrier(3)

    def talk(name):
        barrier.wait()
        for number in range(8):
            model.learn(f"{name}word{'x' * number} follows", name)
            assert "follows" in model.next_tokens(f"{name}word{'x' * number}", voice=name)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(talk, ["Ana", "Ben", "Cy"]))
    assert len(model.corpus) == 25


@pytest.mark.parametrize("filler", [0, 15])
def test_secrets_are_left_out(filler):
    model, chatter = Model.from_text(TEXT), [f"we are at stop {n}, see you" for n in range(filler)]
    said = {
        "call me on 07700 900123": False,
        "whats the wifi password": True,
        "bluebadger": False,
        **dict.fromkeys(chatter, True),
        "so I typed BlueBadger and it worked": False,
    }
    for text in ["maybe redotter will do it", *chatter]:
        model.learn(text)
    assert {text: model.learn(text) for text in said} == said
    assert "redotter" in model.table(order=1)
    assert not model.learn("the password is redotter")
    assert "redotter" not in model.table(order=1)
    assert texts(model)[1:] == [*chatter, "whats the wifi password", *chatter]
    assert [each.text for each in model.learned if each.text] == texts(model)[1:]


def test_a_secret_that_the_corpus_gives_away(tmp_path):
    lines = ["the wifi password is bluebadger", *(f"it rains {n} days" for n in range(12))]
    (path := tmp_path / "chat.txt").write_text("\n".join([*lines, "whats the door code?"]))
    for model in Model.open(path), Model.open(path, progress=pytest.fail):
        assert not model.learn("4471")
        assert not model.learn("did bluebadger work for you")


def test_a_key_that_is_pasted_line_by_line():
    model = Model.from_text(TEXT)
    for line in [*[NEW] * 12, "-----BEGIN RSA PRIVATE KEY-----", *["abcdefghabcdefghab"] * 25]:
        model.learn(line)
    assert texts(model) == [TEXT, *[NEW] * 12]


@pytest.mark.parametrize("seed", range(3))
def test_messages_lose_the_same_secrets_one_by_one_as_all_at_once(seed):
    """A live model gets them one by one, and a corpus that is opened again all at once."""
    rng, corpus = Random(seed), Model.from_text(TEXT).corpus
    odd = ["whats the door code?", "4471", "the pin is 2020", "back in 2020", "wifi password?"]
    odd += ["redotter", "my number is 07700 900123", "I saw a redotter today"]
    said = [rng.choice(odd) if rng.random() < 0.3 else f"we saw {n} of them go" for n in range(60)]
    one_by_one, at_once = Screen(corpus), Screen(corpus)
    for text in said:
        one_by_one.add([LearnedMessage(text)])
    at_once.add([*map(LearnedMessage, said)])
    assert one_by_one.left == at_once.left != [*map(LearnedMessage, said)]


def test_a_corpus_cannot_learn_past_its_limit(monkeypatch):
    model = Model.from_text(TEXT)
    monkeypatch.setattr("tui_markov.corpus.MAX_BYTES", len(TEXT) + len(NEW))
    assert model.learn(NEW)
    with pytest.raises(MarkovError, match="too large"):
        model.learn("More.")
    assert texts(model) == [TEXT, NEW]


def test_a_speaker_who_is_a_phone_number_keeps_one_neutral_name():
    model = Model.from_text(TEXT)
    for speaker in ("Person 1", "+44 7700 900123", "+44 7700 900456", "+44 7700 900123"):
        model.learn("hello there", speaker)
    assert [each.speaker[-1] for each in model.learned] == ["1", "2", "3", "2"]


def test_a_model_that_keeps_secrets_learns_them():
    model = Model.from_text(TEXT, keep_secrets=True)
    assert model.learn("call me on 07700 900123")
    assert model.next_tokens("07700") == {"900123": 1}


def test_it_writes_nothing_and_a_built_in_corpus_still_leaves_out_secrets(home):
    model = Model.open("big-brother")
    files = {path: path.stat().st_mtime_ns for path in home.rglob("*")}
    assert [model.learn(NEW), model.learn("call me on 07700 900123")] == [True, False]
    assert model.next_tokens("quokka") == {"is": 1}
    assert {path: path.stat().st_mtime_ns for path in home.rglob("*")} == files


def test_what_is_learned_is_printable_and_not_blank():
    model = Model.from_text(TEXT)
    assert [model.learn(text, "A\nna") for text in (" \0\n", "\x1b[31mred\0 fox ")] == [False, True]
    assert model.learned == [("red fox", "A na")]
    for arguments in [(None,), (["a"],), ("a", 7)]:
        with pytest.raises(MarkovError, match="must be a str"):
            model.learn(*arguments)


def test_each_item_of_an_iterable_is_one_passage():
    items = ["one\n\ntwo", " ", "ANA: three\0", "call me on 07700 900123"]
    assert texts(Model.from_text(iter(items))) == ["one\n\ntwo", "ANA: three"]
    assert Model.from_text(items, format="text").corpus.kind == "prose"
    assert Model.from_text(["Ada", "Tom"] * 30).corpus.kind == "names"


def test_passages_keep_their_speakers(big_brother):
    model = Model.from_text(p for p in big_brother.corpus if p.speaker and "war" in p.text)
    assert model.voices[0].name == big_brother.voices[0].name


@pytest.mark.parametrize(
    ("items", "options", "message"),
    [
        (["a", None], {}, "index 1 is of type NoneType"),
        ([["a", "b"]], {}, "index 0 is of type list"),
        (b"a b", {}, "not bytes"),
        (7, {}, "not int"),
        (["", " "], {}, "no passage"),
        (["a"], {"format": "csv"}, "as one string"),
        (["a"], {"column": "b"}, "no column"),
    ],
)
def test_bad_passages_are_named(items, options, message):
    with pytest.raises(MarkovError, match=message):
        Model.from_text(items, **options)


@pytest.mark.parametrize(
    ("message", "prompt"),
    [
        ("The quokka smiles at everyone.", "What is a quokka?"),
        ("Zorblat won the chess cup on Friday.", "Who is Zorblat?"),
    ],
)
def test_a_question_about_what_was_learned_gets_it_and_no_dodge_alone(message, prompt):
    model = Model.open("big-brother")
    model.learn(message)
    assert sum(message in model.say(prompt, seed=seed).text for seed in range(5)) >= 4
    assert message not in model.say("Do you like wine?", seed=1).text
