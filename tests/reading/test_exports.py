"""A service's whole download gives its messages and nothing else."""

import json

import pytest

from tui_markov.errors import CorpusError
from tui_markov.library.exported_chats import chats_in, only_chat
from tui_markov.library.overlap import merged

PUBLIC = "https://www.w3.org/ns/activitystreams#Public"
PRIVATE = json.dumps([{"text": "Something about the account and its logins."}])


def spoken(corpus):
    return [(p.speaker and p.speaker.name, p.text) for p in corpus]


def x_file(name, key, *entries):
    return f"window.YTD.{name}.part0 = {json.dumps([{key: entry} for entry in entries])}"


def test_x_gives_the_owners_public_posts_whole_and_in_order(download):
    edits = {"initial": {"editTweetIds": ["2", "3"]}}
    posts = [
        {"id_str": "4", "full_text": "A long…", "created_at": "Tue Mar 05 10:00:00 +0000 2024"},
        {"id_str": "3", "full_text": "@ben @cleo ask @dot", "edit_info": edits},
        {"id_str": "2", "full_text": "A first draft", "edit_info": edits},
        {"id_str": "1", "full_text": "RT @ben: not mine"},
    ]
    note = {"createdAt": "2024-03-05T10:00:00.000Z", "core": {"text": "A long post."}}
    corpus = download(
        {
            "assets/js/main.js": "let a = 1;\n" * 999,
            "data/tweets.js": x_file("tweets", "tweet", *posts),
            "data/note-tweet.js": x_file("note_tweet", "noteTweet", note),
            "data/deleted-tweets.js": x_file("deleted_tweets", "tweet", {"full_text": "Gone"}),
            "data/twitter-circle-tweet.js": x_file("twitter_circle_tweet", "tweet", *posts),
        }
    )
    assert (corpus.title, corpus.kind, corpus.texts()) == (
        "mine",
        "lines",
        ["ask dot", "A long post."],
    )
    assert merged(corpus, corpus).texts() == corpus.texts()


def test_mastodon_gives_what_anyone_may_read(download):
    def post(text, **audience):
        return {"type": "Create", "object": {"content": f"<p>{text}</p>", **audience}}

    items = [
        *(post("Public", to=[PUBLIC]), post("Unlisted", to=["followers"], cc=[PUBLIC])),
        *(post("For followers", to=["followers"]), {"type": "Announce", "object": "elsewhere"}),
    ]
    files = {"outbox.json": json.dumps({"orderedItems": items}), "actor.json": PRIVATE}
    assert download(files).texts() == ["Public", "Unlisted"]


def test_chatgpt_gives_the_branch_that_was_shown(download):
    def node(parent, role, text, **more):
        content = {"content_type": "text", "parts": [text]}
        return {"parent": parent, "message": {"author": {"role": role}, "content": content, **more}}

    answer = '**Yes**【1†source】, in \ue200entity\ue202["city","Oslo"]\ue201.\n```\nls\n```'
    mapping = {
        "a": node(None, "system", "Be brief."),
        "b": node("a", "user", "Is it late?"),
        "old": node("b", "assistant", "An answer that was replaced."),
        "c": node("b", "assistant", "Asks the time.", recipient="bio"),
        "d": node("c", "assistant", answer),
    }
    chats = json.dumps([{"title": "Time", "mapping": mapping, "current_node": "d"}])
    corpus = download({"conversations-000.json": chats, "user.json": PRIVATE, "chat.html": "<p>Hi"})
    assert spoken(corpus) == [("User", "Is it late?"), ("ChatGPT", "Yes, in Oslo.")]


def meta_json(title, *texts):
    messages = [
        {"sender_name": "Ana", "timestamp_ms": -n, "content": t} for n, t in enumerate(texts)
    ]
    return json.dumps({"messages": messages, "title": title})


def meta_html(title, *texts):
    boxes = (
        f'<div class="_a6-g"><h2 class="_a6-h">Ana</h2><div class="_a6-p"><div><div></div>'
        f'<div>{text}</div><div>A shared post</div><div><ul class="_a6-q"><li>❤Ben</li></ul>'
        '</div></div></div><div class="_a6-o">Mar 2, 2024</div></div>'
        for text in texts
    )
    return f"<html><head><title>{title}</title></head><body>{''.join(boxes)}</body></html>"


@pytest.mark.parametrize(("suffix", "file"), [("json", meta_json), ("html", meta_html)])
def test_meta_gives_each_chat_oldest_first(suffix, file, download):
    inbox = "your_facebook_activity/messages"
    corpus = download(
        {
            f"{inbox}/autofill_information.{suffix}": file("Autofill", "12 Quay Road"),
            f"{inbox}/inbox/boats_1/message_1.{suffix}": file(
                "Boats", "three", "Ana left the group."
            ),
            f"{inbox}/inbox/boats_1/message_2.{suffix}": file("Boats", "two (edited)", "one"),
            f"{inbox}/inbox/hens_2/message_1.{suffix}": file("Hens", "cluck"),
        }
    )
    assert spoken(corpus) == [("Ana", text) for text in ("one", "two", "three", "cluck")]
    assert chats_in(corpus) == {"Boats": 3, "Hens": 1}
    assert "autofill_information" in corpus.skipped[0]


def test_slack_names_people_and_channels(download):
    def day(*messages):
        return json.dumps([{"type": "message", "ts": "1.0", "user": "U01", **m} for m in messages])

    text = "<!here> <@U02> see <https://a.example|the map> in <#C01|hens> &lt;3"
    corpus = download(
        {
            "users.json": json.dumps(
                [{"id": "U01", "real_name": "Ana"}, {"id": "U02", "name": "ben"}]
            ),
            "boats/2024-03-02.json": day({"text": text}, {"text": "Beep.", "bot_id": "B1"}),
            "hens/2024-03-02.json": day({"text": "cluck", "bot_id": None}),
        },
        column="text",
    )
    assert spoken(corpus) == [("Ana", "@ben see the map in #hens <3"), ("Ana", "cluck")]
    assert chats_in(corpus) == {"boats": 1, "hens": 1}


def test_discords_older_package(download):
    rows = 'ID,Timestamp,Contents,Attachments\n2,2020-02,"two\nlines",\n1,2020-01,one <@!1234>,\n'
    files = {"messages/index.json": '{"7": "Boats"}', "messages/c7/messages.csv": rows}
    corpus = download(files | {"account/user.json": PRIVATE})
    assert (corpus.title, corpus.texts()) == ("Boats", ["one", "two\nlines"])


@pytest.mark.parametrize(
    "files",
    [
        {"data/account.js": x_file("account", "account", {"email": "ana@example.org"})},
        {"data/tweets.js": x_file("tweets", "tweet"), "README.txt": "About your archive."},
        {"data/tweets.js": x_file("tweets", "tweet", {})[:-3], "README.txt": "About your archive."},
        {"direct-messages.js": x_file("direct_messages", "message", {"text": "Hush."})},
        {"personal_information/profile.json": PRIVATE},
    ],
    ids=range(5),
)
def test_a_download_without_messages_gives_nothing_in_their_place(files, download):
    with pytest.raises(CorpusError, match="no messages"):
        download(files)


CHAT = "1/4/23, 7:02 PM - Ana: {}"


def test_a_chat_under_a_name_of_ones_own_is_just_another_text(download):
    files = {"diary.txt": "Dear diary.", "old chat.txt": CHAT.format("hello")}
    assert download(files).texts() == ["Dear diary.", "hello"]
    files["WhatsApp Chat with Ben.txt"] = CHAT.format("bye")
    assert download(files).texts() == ["hello", "bye"]


def test_a_sample_export_does_not_take_over_a_project(download):
    files = {"bot.py": "print(1)\n" * 99, "tests/_chat.txt": CHAT.format("hello")}
    assert download(files).kind == "code"


def test_one_chat_is_chosen_by_its_title_or_a_part_of_it(download):
    titles = ["Ben", "Ben and Cleo", "Boat club"]
    corpus = download({f"{title}/_chat.txt": CHAT.format(f"to {title}") for title in titles})
    for name, title in [("ben", "Ben"), ("cleo", "Ben and Cleo")]:
        chat = only_chat(corpus, name)
        assert (chat.title, chat.texts(), chats_in(chat)) == (title, [f"to {title}"], {})
    with pytest.raises(CorpusError, match=r"(?s)several chats.*Ben \(1\), Ben and Cleo \(1\)\."):
        only_chat(corpus, "en")
    with pytest.raises(CorpusError, match="Did you mean 'Boat club'"):
        only_chat(corpus, "boot club")
