"""`max_chars`, `min_words` and `contains`, in every mode and on every kind of corpus."""

import json
import re
from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest

from tui_markov import Chat, MarkovError, Model
from tui_markov.ngram.batch import draw_around
from tui_markov.settings import Settings, setting


def invented(template, count, gap, *columns):
    rng = Random(0)
    return gap.join(template.format(*map(rng.choice, columns)) for _ in range(count))


WHO = ["the cat", "my dog", "a hen", "the old goat", "the farmer"]
DOES = ["likes", "fears", "runs after", "looks for"]
WHEN = ["today", "at night", "in the barn", "when it rains", "all day long"]
WHAT = ["A pie", "The moon", "A café"]
PROSE = invented("So {} {} {} {}. {} is near!", 60, " ", WHO, DOES, WHO, WHEN, WHAT)
SAID = invented('"Well, {} {} {}. It is so {}," said Jo.', 60, "\n\n", WHO, DOES, WHO, WHEN)
CHAT = invented("{}: {} {} {} {}", 150, "\n", ["Ana", "Ben"], WHO, DOES, WHO, WHEN)
CHAT += "\nBen: the cat likes the kite today"
JAPANESE = invented(
    "{}は{}で{}。", 80, "", ["猫", "私の犬", "鳥"], ["庭", "大きな家", "公園"], ["寝る", "歌を歌う"]
)
CODE = invented("def {}({}):\n    return [{}, {}]\n", 80, "\n", *[["cat", "dog", "hen", "x"]] * 4)
NAMES = invented("{}{}{}", 60, "\n", *[["an", "na", "mar", "li", "el", "to", "ri"]] * 3)
CORPORA = {
    "prose": (PROSE, {}, "So the", "goat", r"[.!]"),
    "speech": (SAID, {}, "Well, the", "my dog", r'[.]"?'),
    "chat": (CHAT, {}, "the cat", "barn", "(today|night|barn|rains|long|cat|dog|hen|goat|farmer)"),
    "japanese": (JAPANESE, {}, "猫は", "公園", "。"),
    "code": (CODE, {"format": "code"}, "def ", "hen", r"[\]:]\n?"),
}
SETTINGS = [
    {},
    {"tokens": "char"},
    {"tokens": "symbol"},
    {"order": 1},
    {"order": 6},
    {"temperature": 0},
    {"top_k": 2},
    {"smoothing": "kneser-ney"},
    {"sentences": 2},
    {"sentences": 0},
    {"ban": ["farmer"]},
]


@pytest.fixture(scope="module")
def models():
    return {name: Model.from_text(text, **options) for name, (text, options, *_) in CORPORA.items()}


def replies_in_every_mode(model, prompt, **settings):
    yield model.say(**settings)
    yield model.say(prompt, mode="continue", **settings)
    yield model.say("Do you like my dog?", mode="reply", **settings)
    yield from model.say_many("", 2, **settings)


def assert_explained(reply):
    assert reply.lead + "".join(token.text for token in reply) == reply.text
    for token in reply[:20]:
        assert 0 < token.probability <= 1
        (rung,) = (rung for rung in token.ladder() if rung.used)
        assert (rung.context, rung.count > 0) == (token.context, True)


@pytest.mark.parametrize(("name", "number"), list(product(CORPORA, range(len(SETTINGS)))))
def test_the_limits_hold_together(models, name, number):
    *_, prompt, phrase, ending = CORPORA[name]
    limits = [
        {"max_chars": 70},
        {"contains": phrase},
        {"max_chars": 120, "min_words": 4, "contains": phrase},
    ][(number + len(name)) % 3]
    settings = limits | SETTINGS[number] | {"seed": number}
    for reply in replies_in_every_mode(models[name], prompt, **settings):
        words = len(reply.text) // 2 if name == "japanese" else len(reply.text.split())
        assert len(reply.text) <= limits.get("max_chars", 10_000)
        assert words >= limits.get("min_words", 1)
        assert limits.get("contains", "") in reply.text.lower()
        assert "farmer" not in reply.text or "ban" not in settings
        if name != "code" or reply.mode == "continue":
            assert re.search(f"{ending}[.]?\\Z", reply.text)
        assert reply.text.count('"') % 2 == 0
        assert_explained(reply)


@pytest.mark.parametrize("seed", range(4))
def test_a_post_on_a_real_text(big_brother, seed):
    for reply in replies_in_every_mode(big_brother, "It was", max_chars=140, seed=seed):
        assert len(reply.text) <= 140
        assert reply.text[-1] in ".!?"
    for reply in replies_in_every_mode(big_brother, "It was", contains="Chocolate", seed=seed):
        assert re.search(r"(?i)\bchocolate\b", reply.text)


@pytest.mark.parametrize("least", [9, 40, 300])
def test_min_words_alone(models, least):
    for mode in ("reply", "continue"):
        text = models["prose"].say("So the cat", mode=mode, min_words=least, seed=least).text
        assert len(text.split()) >= least
        assert text[-1] in ".!"


def test_a_long_text_fills_max_chars(models):
    assert 7900 < len(models["prose"].say(sentences=0, max_chars=8000, seed=1).text) <= 8000


@pytest.mark.parametrize("smoothing", ["backoff", "kneser-ney"])
@pytest.mark.parametrize("limits", [{"max_chars": 40}, {"min_words": 9}, {"contains": "old goat"}])
def test_new_sentences(models, smoothing, limits):
    texts = models["prose"].sentences(5, smoothing=smoothing, seed=1, **limits)
    assert len(set(texts)) == 5
    for text in texts:
        assert len(text) <= limits.get("max_chars", 1000)
        assert len(text.split()) >= limits.get("min_words", 1)
        assert limits.get("contains", "") in text
        assert text not in PROSE


def test_a_name_holds_the_letters_anywhere():
    model, settings = Model.from_text(NAMES), {"contains": "ARL", "max_chars": 8}
    names = [model.say(start, seed=1, **settings).text for start in ("", "m")]
    for name in names + model.sentences(2, seed=1, **settings):
        assert re.fullmatch(r"(?=.*arl)[a-z]{4,8}", name)


def test_one_sentence_leads_from_the_prompt_to_the_phrase(models):
    for seed in range(5):
        reply = models["prose"].say("So a hen...", contains="barn", sentences=1, seed=seed)
        assert re.fullmatch(r"So a hen\.\.\. [\w ]+ barn\.", reply.text)


def test_a_voice_says_only_its_own_words(models):
    for reply in replies_in_every_mode(models["chat"], "a", voice="Ben", contains="kite", seed=1):
        assert "kite" in reply.text
    with pytest.raises(MarkovError, match="Ana never says 'kite'"):
        models["chat"].say(voice="Ana", contains="kite")


def test_a_blend_takes_the_phrase_from_its_lighter_part(models):
    blend = Model.blend({models["speech"]: 20, models["prose"]: 1})
    for reply in replies_in_every_mode(blend, "Well,", contains="CAFÉ", max_chars=99, seed=1):
        assert "café" in reply.text
        assert len(reply.text) <= 99


def test_an_answer_finds_a_word_that_only_the_narrator_says(models):
    assert "said Jo." in models["speech"].say("Who is there?", contains="Jo", seed=1).text


def test_an_answer_keeps_its_reasons_and_its_conversation(big_brother):
    chat = Chat(big_brother)
    replies = [chat.say("Are you watching me?", contains="party", seed=1) for _ in range(3)]
    assert all(reply.reasons and "party" in reply.text.lower() for reply in replies)
    assert len({reply.text for reply in replies}) == 3


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("moon", "The moon rose."),
        ("half", "A half-moon set."),
        ("to be or not", "To be, or not."),
        ("can't", "I can’t go."),
        ("C++", "We use C++ here."),
        ("🍕", "Get 🍕 now."),
    ],
)
def test_how_a_phrase_is_matched(typed, said):
    text = "The moon rose. A half-moon set. Moonlight fell. To be, or not. I can’t go. "
    model = Model.from_text(text + "We use C++ here. Get 🍕 now.")
    assert {model.say(contains=typed, sentences=1, seed=seed).text for seed in range(4)} == {said}


def test_a_text_with_no_sentences_ends_on_a_word():
    model = Model.from_text(invented("{} {}", 300, " ", WHO, DOES), tokens="char")
    for seed in range(3):
        text = model.say(max_chars=50, contains="goat", seed=seed).text
        assert 35 < len(text) <= 50
        assert {"goat"} <= set(text.split()) <= set(" ".join(WHO + DOES).split())


@pytest.mark.parametrize(
    ("limits", "message"),
    [
        ({"contains": "zebra"}, "text never says 'zebra'"),
        ({"contains": "oat"}, "never says 'oat'"),
        ({"contains": "old goat", "ban": "Goat"}, "'old goat', which is banned"),
        ({"max_chars": 20, "min_words": 15}, "max-chars 20 and min-words 15 together"),
        ({"max_chars": 8}, "with max-chars 8. Loosen"),
        ({"max_words": 5}, "Did you mean 'max_tokens'"),
        ({"contains": " "}, "contains must be a word or a phrase"),
    ],
)
def test_what_cannot_be_met_is_an_error(limits, message):
    model = Model.from_text("The old goat ran home. The old hen ran away.")
    for ask in (model.say, lambda **given: model.sentences(1, **given)):
        with pytest.raises(MarkovError, match=message):
            ask(**limits)
    with pytest.raises(MarkovError, match=message):
        list(model.say_many("Who ran?", 2, **limits))


def test_auto_answers_a_prompt_that_leaves_no_room(models):
    prompt = "So the farmer looks for the old goat in the..."
    assert models["prose"].say(prompt, max_chars=40).mode == "reply"
    with pytest.raises(MarkovError, match="repeats its prompt, whose 46 characters"):
        models["prose"].say(prompt, max_chars=40, mode="continue")


@pytest.mark.parametrize("mode", ["reply", "continue"])
def test_a_branch_keeps_the_limits_and_an_extension_lifts_max_chars(models, mode):
    model = models["prose"]
    said = model.say("So my dog", mode=mode, max_chars=90, contains="barn", seed=1)
    reply = model.restore(json.loads(json.dumps(said.record())))
    assert reply.text == said.text
    for candidate in reply[1].candidates(2):
        text = reply.branch(1, candidate).text
        assert (len(text) <= 90, "barn" in text, text[-1] in ".!") == (True, True, True)
    longer = reply.extended()
    assert len(longer.text) > len(reply.text)
    assert longer.settings.max_chars is None


def test_off_is_a_word_only_in_quotes():
    assert [setting("contains").parse(typed) for typed in ("off", '"off"')] == [None, "off"]


def test_sentences_round_a_word_are_as_likely_as_among_all_sentences():
    model = Model.from_text("a x c\na x d\nb x c\nb x c\ne f", format="lines")
    predictor = model._predictor(Settings(order=1))
    index, rng = predictor.index, np.random.default_rng(1)
    places = np.flatnonzero(index.ids == index.vocabulary.tokens.index("x"))
    batch = draw_around(predictor, rng.choice(places, 4000).repeat(2).reshape(-1, 2), 9, rng)
    drawn = Counter(map(index.text_of, index.ids[batch.positions].reshape(-1, 3).tolist()))
    shares = {text: count / 4000 for text, count in drawn.items()}
    expected = {"a x c": 3 / 8, "a x d": 1 / 8, "b x c": 3 / 8, "b x d": 1 / 8}
    assert shares == pytest.approx(expected, abs=0.03)
