import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_markov.corpus import Corpus, Place, Role, Speaker
from tui_markov.errors import CorpusError
from tui_markov.library import locate
from tui_markov.reading import read_text
from tui_markov.redaction import redact
from tui_markov.redaction.lines import Lines

RANDOM = "q7Zk2Xw9" + "Lm4Rt8Vb" + "3NyH6cJd" + "5PfG1sKa"
BLOCK = [f"-----{edge} {'PRIVATE'} KEY-----" for edge in ("BEGIN", "END")]
BLOCK[1:1] = [RANDOM * 2, "Ab=="]


def corpus_of(*texts, kind="chat", format="text", **columns):
    return Corpus.of(texts, title="mine", kind=kind, format=format, **columns)


def left(*texts, **options):
    return [passage.text for passage in redact(corpus_of(*texts, **options))[0]]


SECRETS = {
    "phone number": [
        *("call me on 07700 900123", "+44 (0)20 7946 0958", "(202) 555-0143", "06 39 98 12 34"),
        *("ring 5550134", "thanks @447700900123", "電話は090-0000-1234です"),
    ],
    "e-mail address": [
        "to ana.b+c@mail.example.com.",
        "ana at example dot com",
        "ana (at) example.com",
    ],
    "card number": ["4111 1111 1111 1111", "amex 378282246310005", "cvv 737"],
    "bank number": [
        "GB82 WEST 1234 5698 7654 32 ok",
        "20-00-00 55779911",
        "routing 110000000",
        "608371 12349876",
    ],
    "ID number": ["078-05-1120", "QQ 12 34 56 C", "passport no 123456789"],
    "key": [RANDOM, "ghp" + "_" + "Ab" * 18, "the api key is " + "a1" * 16, "\n".join(BLOCK)],
    "street address": ["42 Larkspur Road", "at 17 alder close", "Musterstraße 12", "PO Box 44"],
    "postcode": ["zz12 3ab", "Springfield, IL 62799", "zip is 99950"],
    "password": [
        *("wifi pw is tulip42", "password is bluebadger", "mango77 is the password"),
        *("I set the password to periwinkle as it was there", "the password to the Mac is wobble"),
        *("login is sam, pass Gr33nTea", "p/w lemon-drizzle", "Passwort ist Sommer2019"),
        *("the usual password, Rex2011", "password hedgehog", "<password>s3cr3t</password>"),
        "postgres://admin:hunter22@localhost/app",
    ],
    "access code": [
        "the code's 4471",
        "pin: 0912",
        "use 6620 to get in",
        "gate is 2580#",
        "keycode 8080",
    ],
}


@pytest.mark.parametrize(
    ("kind", "text"),
    [(kind, text) for kind, texts in SECRETS.items() for text in texts],
    ids=[f"{kind} {n}" for kind, texts in SECRETS.items() for n in range(len(texts))],
)
def test_a_message_with_a_secret_goes_whole_and_is_counted(kind, text):
    corpus, counts = redact(corpus_of("hello", text, "bye"))
    assert ([p.text for p in corpus], counts) == (["hello", "bye"], {kind: 1})


PHRASINGS = {
    "password some words after its name": "password hasn't changed, still biscuit99",
    "password with a sign inside and no cue": "the laptop takes Maple$yrup4",
    "password offered to try": "try Chestnut5",
    "password after a label": "Netflix: popcorn22",
    "password of words run together": "wifi is purplemonkey",
    "password after a user name": "user admin pass letmein",
    "code some words after its lock": "key safe round the back by the bins 5512",
    "code before its lock": "its 7719 for the gate",
    "code with how to key it": "punch in 5530 and push hard",
    "short code of a lock": "suitcase lock is 007",
    "payment handle": "my upi is ana.b@somebank",
    "phone number in two fives": "plumber 55501 22334",
    "flat in a named building": "deliver to C-17, Lotus Apartments",
    "lower-case address after a preposition": "fetch him from 3 alder close",
    "product key with one digit": "-".join(["QWRTY", "ZXCVB", "HJ5KL", "MNPQR", "BCDFG"]),
}


@pytest.mark.parametrize("text", PHRASINGS.values(), ids=PHRASINGS)
def test_a_loosely_worded_secret_goes(text):
    assert left("hello", text) == ["hello"]


@pytest.mark.parametrize(
    "text",
    [
        *("at 7:30 on 05.11.2024", "open 0900-1700", "1914-1918", "£1,250.00", "6-4 3-6 7-6"),
        *("v10.0.19045.3803", "978-0-306-40615-7", "0-306-40615-2", "1 250 000", "192.168.1.1"),
        *("the password is wrong", "password is on the fridge", "error code 404", "200 pw"),
        *("30 second walk", "250 500 1000", "safety pin 100 pack", "the safe was 1500 pounds"),
        *("alarm is 0630", "10 minutes down the road", "a 3 way tie", "IMG_20240312_184455.jpg"),
        *("code freeze is 2025-03-01", "the code has 1234 tests", "the gate cost 1249"),
        *("try Windows11", "login page is 404ing", "wifi is unbelievable", "3 bed terrace"),
    ],
)
def test_a_corpus_without_secrets_is_returned_as_it_is(text):
    corpus = corpus_of(text)
    assert redact(corpus) == (corpus, {})


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("whats the wifi password", "Sunflower99"),
        ("whats the wifi password", "its bluebadger"),
        ("password?", "yes sorry, Walnut-Whip now"),
        ("can i have the wifi", "teapot2021"),
        ("door code?", "4471"),
        ("how do i unlock it", "same as before, 6655"),
        ("otp?", "yaar 771204"),
        ("door code?", "the usual 2291 love"),
        ("whats the alarm", "9921"),
        ("how do I get in", "4417"),
        ("and the three on the back?", "318"),
        ("whats the pw", "all lowercase mangotree"),
        ("whats your address", "6 The Paddocks"),
    ],
)
def test_a_bare_answer_goes_and_the_talk_around_it_stays(question, answer):
    talk = [question, "hang on", "dunno", "thanks", "how many came", "1200"]
    assert left(*talk[:3], answer, *talk[3:]) == talk


def test_a_date_is_not_an_answer():
    talk = ["any wifi there?", "4/3/23, we will see"]
    assert left(*talk) == talk


def test_a_password_goes_wherever_it_is_repeated():
    talk = ["lovely day"] * 20
    assert left("BLUEBADGER!", *talk, "pw is bluebadger", *talk, "so, bluebadger") == talk * 2


def test_a_password_that_is_a_common_word_or_a_year_goes_only_nearby():
    talk = [f"coffee at {hour} as in 1984" for hour in range(24)]
    filler = ["ok"] * 10
    given = ["pw is coffee", "pin is 1984", "why coffee"]
    assert left(*talk, *filler, *given) == talk + filler


def test_prose_loses_the_sentence():
    diary = "It rained. We moved to 31 St. Aldric Road in May. Nothing fitted."
    notes = "Shopping\nPhone:\n07700 900123"
    assert left(diary, notes, kind="prose") == ["It rained. Nothing fitted.", "Shopping"]


def test_a_diary_entry_without_a_subject_loses_its_address():
    assert left("Visited 12 Alder Court today. Too dark.", kind="prose") == ["Too dark."]


def test_a_line_without_sentences_loses_only_a_part():
    (rest,) = left("and so on " * 500 + "07700 900123 " + "and so forth " * 500)
    assert "0" not in rest and len(rest) > 10_000


def test_a_novel_loses_nothing():
    novel = (
        '"What is the password?"',
        '"Liberty."',
        "The shop at 84 Charing Cross Road sold old books.",
        '"The password is swordfish," said he.',
        "We inspected the rooms at No. 221B Baker Street, and later those at 7 Eccles Street.",
    )
    assert left(*novel, kind="prose") == list(novel)
    assert left("I live at 7 Eccles Street.", kind="prose", format="gutenberg")


@pytest.mark.parametrize("name", ["shakespeare", "big-brother"])
def test_a_built_in_corpus_loses_nothing(name):
    corpus = locate(name).read()
    assert redact(corpus)[0] is corpus


def test_code_loses_the_line():
    kept = ["def f(password=None):", "    self.password = password", "    token = tokens[0]"]
    secrets = ['    password = "hunter"', f"    api_key = '{RANDOM[:12]}'", *BLOCK]
    assert left("\n".join(kept[:2] + secrets + kept[2:]), kind="code") == ["\n".join(kept)]


def test_notes_in_a_project_of_code_are_read_as_prose():
    places = [Place("a.py"), Place("notes.txt")]
    files = "pin = 1234 + n", "Hello.\nThe door code is 8812."
    assert left(*files, kind="code", places=places) == ["pin = 1234 + n", "Hello."]


def test_a_key_block_may_span_passages():
    assert left("before", *BLOCK, "after", kind="lines") == ["before", "after"]


def test_a_secret_is_found_across_the_edge_of_a_block(monkeypatch):
    monkeypatch.setattr("tui_markov.redaction.lines._BLOCK", 6)
    for padding in ("x" * n for n in range(1, 9)):
        assert left(padding, "password is bluebadger", RANDOM, "a bluebadger") == [padding]


@given(st.lists(st.text("pwasPW@ ", min_size=1).map("{}x".format), min_size=1))
def test_the_search_for_cues_misses_no_line(texts):
    cues = ["@", "pw", "was", "pass", "pass w"]
    for cue, numbers in Lines(corpus_of(*texts).data).containing(cues).items():
        assert set(numbers) >= {n for n, text in enumerate(texts) if cue in text.lower()}


def test_a_cue_in_brackets_is_a_whole_word():
    lines = Lines(corpus_of("PW", "shipwright", "my_pw: x", "upw", "pwn", "(pw)").data)
    assert sorted(lines.containing(["<pw>"])["<pw>"]) == [0, 2, 5]


def test_the_columns_follow_the_passages():
    corpus = corpus_of(
        *("pin: 0912", "One", "héllo"),
        roles=[Role.TEXT, Role.HEADING, Role.TEXT],
        speakers=[Speaker("Ana"), None, Speaker("Ben")],
        places=[Place("a"), Place("b"), Place("c")],
    )
    redacted = redact(corpus)[0]
    assert list(redacted) == list(corpus)[1:]
    assert redacted.speakers == [None, Speaker("Ben")]


def test_names_and_titles_that_hold_a_secret_become_neutral():
    names = ["+44 7700 900123", "Person 1", "+1 (202) 555‑0143", "ana@example.com", "R2D2"]
    export = "".join(f"1/4/23, 7:02 PM - {name}: hello\n" for name in names)
    corpus, counts = redact(read_text(export, title="WhatsApp Chat with +44 7700 900123"))
    assert [p.speaker.name for p in corpus] == [f"Person {n}" for n in (2, 1, 3, 4)] + ["R2D2"]
    assert (corpus.title, corpus.places) == ("Text 1", [Place("Text 1")])
    assert counts == {"phone number": 3, "e-mail address": 1}


def test_a_corpus_of_nothing_but_secrets_is_an_error():
    with pytest.raises(CorpusError, match=r"every passage holds a secret.*--keep-secrets"):
        left("07700 900123", "pin: 0912")


PIECES = [*(texts[0] for texts in SECRETS.values()), *BLOCK, "password?", "İé.", "\n", " ", "A:"]


@given(
    st.lists(st.lists(st.sampled_from(PIECES)).map(lambda p: " ".join(p).strip() or "a")),
    st.sampled_from(["chat", "prose", "play", "code", "lines"]),
)
def test_the_result_is_a_valid_corpus(texts, kind):
    corpus = redact(corpus_of("ok", *texts, kind=kind))[0]
    assert np.count_nonzero(corpus.data == 0) - 1 == len(corpus) == len(corpus.place_ids)
    assert all(p.text and p.text == p.text.rstrip() for p in corpus)
