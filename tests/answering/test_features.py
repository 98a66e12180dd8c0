"""Each feature tells a better answer from a worse one, and could not without its weight.

In an answer, ` / ` starts a second sentence, ` + ` is a splice's seam and ` < ` a graft's. Words in
brackets say where in the corpus a run is, and are no part of the answer.
"""

import re
from random import Random

import numpy as np
import pytest

from tui_markov import Model
from tui_markov.answering.candidates import GRAFT, SENTENCE, SPLICE, Candidates
from tui_markov.answering.choose import Chooser
from tui_markov.answering.features import faults, features, merits
from tui_markov.answering.prepared import PreparedCorpus
from tui_markov.answering.score import BASE, reasons, scores, weights
from tui_markov.answering.understand import understand
from tui_markov.answering.words import typed_words
from tui_markov.ngram.backoff import Backoff
from tui_markov.ngram.sampler import Sampler
from tui_markov.settings import Settings

CHAT = """Ana: where is the lantern
Ben: under my hat.
Ana: where is my lantern
Ben: look under a hat.
Ana: where is that lantern
Ben: in the hat.
Ana: are you there
Ben: wait a while.
Cy: I love the rain. I love the sun. I love a pie. I love to eat. I love the lantern.
Cy: I love the rain and the wind. I love the rain and the coin. I love your dog. I love my dog.
Cy: Rain is a gift. The rain is a gift. A gift is rain. I know the rain. I love raining.
Cy: I love it. I love him. I love us. I saw the rain. I love you. I love a coin. I love the coin.
Cy: Yes. No. Alas! I know not. Good morrow. Go to bed. I thank you. I am sorry. Say you so?
Cy: Tell me more. Thou art kind, and I thank thee.
Cy: I am sorry for your dog. I am sorry for the coin. Go and feed your cat. Go and feed your horse.
Cy: Do you love the rain? I love the rain, I buy a coin. I love the rain, sir, madam.
Cy: And I love the rain. If I love the rain. When it comes, I love the sun; I love the wind.
Cy: I love the snow, the wind and the sun. The rain. I love the rain, and I sing. I eat. I rain.
Cy: My lord, I am late. Alas, I am old. I am so weary. I think I am ready. I say I am so rich.
Cy: I know that I am poor. Love the rain."""
JOINS = {"/": SENTENCE, "+": SPLICE, "<": GRAFT}
RAIN, SAD = "Do you like rain?", "I failed my exam"

MERITS = {
    "has the keywords": (RAIN, "I love the rain", "I love the coin"),
    "has stand-ins for the keywords": ("Do you like pizza?", "I love a pie", "I love a coin"),
    "has words that respond to the keywords": ("Any pizza?", "I love to eat", "I love a coin"),
    "touches the chief keyword": (RAIN, "I love the rain", "I love the coin"),
    "touches every keyword": ("Rain or wind?", "I love the rain and the wind", "I love the rain"),
    "has a noun as its topic word": ("Do you eat in the rain?", "I love the rain", "I eat"),
    "has an uncommon topic word": ("A lantern or the sun?", "I love the lantern", "I love the sun"),
    "has other words that suit the topic": ("Is it stormy?", "I love the sun", "I love the coin"),
    "grafts the chief keyword": (
        "I lost my cat, and I lost a horse of some kind",
        "I am sorry for your < [feed your] cat",
        "I am sorry for your dog",
    ),
    "grafts the prompt's subject": (
        "My cat bit my horse",
        "I am sorry for your < [feed your] cat",
        "I am sorry for your < [feed your] horse",
    ),
    "says what the topic is": ("What is rain?", "The rain is a gift", "A gift is rain"),
    "says what the topic is in general": ("What is rain?", "Rain is a gift", "The rain is a gift"),
    "says what the chief keyword is": ("What is rain?", "Rain is a gift", "A gift is rain"),
    "turns the prompt's phrases round": ("I miss my dog", "I love your dog", "I love my dog"),
    "has most of the prompt turned round": ("Do you know the rain?", "I know the rain", "The rain"),
    "responds as the prompt calls for": (SAD, "Alas", "I love you"),
    "responds passably": ("Who made the moon?", "I know not", "I love you"),
    "returns the courtesy": ("hello", "Good morrow", "I love you"),
    "responds to just this situation": ("I am tired", "Go to bed", "Alas"),
    "says no more than its response": (SAD, "I am sorry", "I am sorry for the coin"),
    "says yes and takes up the topic": (RAIN, "Yes / I love the rain", "No / I love the rain"),
    "was said after a line like the prompt": ("are you there", "wait a while", "I love you"),
    "was said after a line on the same subject": ("where is the lantern", "under my hat", "I eat"),
    "was the answer in this chat": ("where is the lantern", "under my hat", "I eat"),
    "has what people usually answer": ("where is the lantern", "[under a] hat", "I eat"),
    "starts with its subject": (RAIN, "I saw the rain", "[poor] Love the rain"),
    "has a seam that opens a clause": (
        SAD,
        "Alas I am + [that I am] poor",
        "I think I am + [that I am] poor",
    ),
    "has a seam that opens a clause in both sources": (
        SAD,
        "Alas I am + [I am] so weary",
        "Alas I am + [that I am] poor",
    ),
    "has a seam after a form of address": (
        SAD,
        "My lord I am + [I am] so weary",
        "Alas I am + [I am] so weary",
    ),
    "has a long context at its seam": (
        SAD,
        "I say I am so + [I am so] weary",
        "I say I am + [I am] late",
    ),
}
FAULTS = {
    "stray words around the topic": (RAIN, "I love the rain", "I love the rain and the coin"),
    "stray words in its response": (SAD, "I am sorry", "I am sorry for the coin"),
    "stray words in other clauses": (RAIN, "I love the rain", "I love the rain I buy a coin"),
    "an unknown he, she or they": (SAD, "I love you", "I love him"),
    "an unknown it, this or that": (SAD, "I love you", "I love it"),
    "an unknown we, here or then": (SAD, "I love you", "I love us"),
    "the keyword in another form": (RAIN, "I love the rain", "I love raining"),
    "tells of the past": (RAIN, "I know the rain", "I saw the rain"),
    "asks a question back": (RAIN, "I love the rain", "Do you love the rain"),
    "responds late": (SAD, "Alas / I eat", "I eat / Alas"),
    "responds to something else": (SAD, "I eat", "I thank you"),
    "dodges and then takes up the topic": (
        "Why is there rain?",
        "I know not",
        "I know not / I rain",
    ),
    "takes up the topic in old English": (RAIN, "Yes", "I love the rain"),
    "is two sentences": (SAD, "Alas", "Alas / I eat"),
    "is a splice": (SAD, "Alas I am old", "Alas I am + [I am] so weary"),
    "is a graft": (SAD, "I am sorry for your dog", "I am sorry for your < [feed your] cat"),
    "more words": (SAD, "I eat", "Go and feed your cat"),
    "more clauses": (SAD, "I saw the rain", "When it comes I love the sun"),
    "addresses you twice": (RAIN, "I love the rain sir", "I love the rain sir madam"),
    "starts in the middle of a sentence": (SAD, "I saw the rain", "[rain] I buy a coin"),
    "starts with and or but": (SAD, "I saw the rain", "And I love the rain"),
    "starts with a dependent word": (SAD, "I saw the rain", "If I love the rain"),
    "stops before its sentence is complete": (SAD, "I saw the rain", "I love the snow"),
    "no verb in its clause on the topic": (RAIN, "I love the rain", "[sun] The rain"),
}


@pytest.fixture(scope="module")
def prepared():
    text = "\n".join(f"1/4/23, 7:02 PM - {line}" for line in CHAT.splitlines())
    return PreparedCorpus.of(Model.from_text(text)._index())


def candidate(prepared, marked):
    def stems(text):
        return prepared.index.lexicon.find(typed_words(prepared.index, text))

    spans = []
    for run in re.split(" [/+<] ", marked):
        before, _, said = run.lstrip("[").rpartition("]")
        starts = prepared.words.find(stems(f"{before} {said}")) + len(stems(before))
        stops = starts + len(stems(said))
        best = np.argmax(prepared.words.breaks[stops - 1] + prepared.words.breaks[starts - 1])
        spans += [starts[best], stops[best]]
    return Candidates.of(np.array([spans]), [JOINS[j] for j in re.findall(" ([/+<]) ", marked)])


def analyse(prepared, prompt, *answers):
    model, meaning = Backoff(prepared.index, 2, Sampler()), understand(prepared, prompt)
    chooser = Chooser(model, meaning, Settings(), [], Random(0))
    return chooser.analyse(Candidates.join(*(candidate(prepared, a) for a in answers)))


@pytest.mark.parametrize("name", MERITS | FAULTS)
def test_a_feature_favours_the_better_answer(prepared, name):
    better, worse = features(analyse(prepared, *(MERITS | FAULTS)[name]))[name].astype(float)
    assert max((better - worse) * weight for weight in weights()[name]) > 0


def test_every_feature_has_a_case_and_every_weight_a_feature(prepared):
    analysis = analyse(prepared, RAIN, "Yes")
    assert merits(analysis).keys() == MERITS.keys()
    assert faults(analysis).keys() == FAULTS.keys()
    named = {name for name in weights() if not name.startswith(("meets ", "follows up with "))}
    assert named == {BASE, *MERITS, *FAULTS}


@pytest.mark.parametrize(
    ("name", "prompt", "having", "lacking"),
    [
        ("meets complaint with pity", SAD, "Alas", "I eat"),
        ("follows up with go-on", "I bought a hat", "Say you so / Tell me more", "Say you so"),
        ("meets a question about itself with a question", RAIN, "Do you love the rain", "I rain"),
        (
            "meets your news with sorrow",
            "I lost my cat",
            "I am sorry for your < [your] cat",
            "Alas",
        ),
    ],
)
def test_each_kind_of_pairing_counts(prepared, name, prompt, having, lacking):
    table = features(analyse(prepared, prompt, having, lacking))
    without = {other: values for other, values in table.items() if other != name}
    assert scores(table)[0] != pytest.approx(scores(without)[0])
    assert table[name][0] > table[name][1] == 0


def test_the_reasons_are_what_adds_most_to_the_score(prepared):
    table = features(analyse(prepared, RAIN, "Yes / I love the rain"))

    def gain(name):
        return (scores(table) - scores({k: v for k, v in table.items() if k != name}))[0]

    assert reasons(table, 0) == sorted(
        (n for n in table if gain(n) > 1e-12), key=gain, reverse=True
    )


@pytest.mark.parametrize(
    ("answer", "contradicts"),
    [("Yes / I eat", False), ("Yes / I know not", True), ("Yes / No", True), ("No / I eat", False)],
)
def test_an_answer_may_not_contradict_itself(prepared, answer, contradicts):
    assert analyse(prepared, "Are you rich?", answer).contradicts[0] == contradicts
