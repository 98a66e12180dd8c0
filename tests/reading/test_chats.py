import json

import pytest


@pytest.mark.parametrize(
    "header",
    [
        "04.01.23, 19:01 - ",
        "04.01.23, 7:01 abends - ",
        "2023-01-04 19:01 - ",
        "04/01/2023 à 19:01 - ",
        "4/1/23 7:01\xa0p.\xa0m. - ",
        "4.1.2023 klo 19.01 - ",
        "2023/1/4 下午7:01 - ",
        "2023. 1. 4. 오후 7:01 - ",
        "٤\u200f/١\u200f/٢٠٢٣، ٧:٠١ م - ",
        "[1/4/23, 7:01:02\u202fPM] ",
        "[2023/01/04 19:01:02] ",
        "[19:01, 04/01/2023] ",
        "04/01/2023, 19:01:02: ",
    ],
)
def test_whatsapp_in_any_locale(header, said):
    chat = f"{header}Ana joined\n{header}Ana: at 7: ok\n\nsee you\n{header}+44 7700 900123: <3"
    assert said(chat) == [("Ana", "at 7: ok\n\nsee you"), ("+44 7700 900123", "<3")]


@pytest.mark.parametrize(
    ("message", "kept"),
    [
        ("Ana: <Medien ausgeschlossen>", []),
        ("Ana: <Médias omis>", []),
        ("Ana: <メディアなし>", []),
        ("Ana: <Без медиафайлов>", []),
        ("Ana: Se eliminó este mensaje.", []),
        ("Ana: null", []),
        ('Ana "Boss" Li: yes', ["yes"]),
        ('Ana changed the subject from "A" to "Plans: May"', []),
        ("Ana: ", []),
        ("Ana: https://example.com/a?b=c", []),
        ("Ana: location: https://maps.google.com/?q=1,2", []),
        ('Ana changed the subject to "Plans: May"', []),
        ("Ana: IMG-20230104-WA0001.jpg (Datei angehängt)\nour cat", ["our cat"]),
        ("Ana: gut <Diese Nachricht wurde bearbeitet>", ["gut"]),
        ("Ana: see www.example.com, then https://example.com go", ["see, then go"]),
        ("Ana: try notes.txt (the old one)", ["try notes.txt (the old one)"]),
        ("Ana: awww.so sweet", ["awww.so sweet"]),
    ],
)
def test_whatsapp_keeps_only_what_people_wrote(message, kept, texts):
    assert texts(f"1/4/23, 19:01 - {message}\n1/4/23, 19:02 - Ben: hi") == [*kept, "hi"]


def test_whatsapp_attachments_on_ios(said):
    at = "[07.03.26, 21:22:39]"
    chat = (
        f"\u200e{at} Mia: look \u200e<attached: 01-PHOTO.jpg>\n"
        f"\u200e{at} Mia: and this \u200eimage omitted\n"
        f"\u200e{at} Mia: plan.pdf • \u200e2 pages \u200edocument omitted\n"
        f"{at} ~\u202fJo: nice \u200e<This message was edited>"
    )
    assert said(chat) == [("Mia", "look"), ("Mia", "and this"), ("Jo", "nice")]


def test_a_whatsapp_zip(read, zipped):
    files = {
        "_chat.txt": "[07.03.26, 21:22:39] Mia: hello",
        "photo.jpg": b"\xff\xd8\xff\xe0",
        "Jo.vcf": "BEGIN:VCARD",
        "__MACOSX/._chat.txt": "junk",
    }
    corpus = read(zipped(files), "Hiking.zip")
    assert (corpus.format, corpus.title) == ("whatsapp", "Hiking")
    assert [(p.text, p.place.work) for p in corpus] == [("hello", "Hiking")]


def test_a_whole_telegram_account(read):
    def chat(name, text):
        return {"name": name, "messages": [{"type": "message", "from": "Ana", "text": text}]}

    link = ["see ", {"type": "link", "text": "example.com"}, " \x1b[31mnow"]
    export = {"about": "An export", "chats": {"list": [chat("Garden", link), chat(None, "hi")]}}
    corpus = read(json.dumps(export), "result.json")
    assert [(p.place.section, p.text) for p in corpus] == [("Garden", "see now"), ("", "hi")]


def test_discord_csv(read, said):
    table = (
        "AuthorID,Author,Date,Content,Attachments,Reactions\n"
        '"1","ana#0042","2023-01-04","Joined the server.","",""\n'
        '"1","ana#0042","2023-01-04","raid <:axe:123>\nat nine?","",""\n'
        '"2","ben","2023-01-04","","https://example.com/a.png",""\n'
    )
    assert said(table, "chat.csv") == [("ana", "raid :axe:\nat nine?")]
    assert read(table, "chat.csv", format="discord").format == "discord"


def test_srt(texts):
    srt = (
        "1\n00:00:01,000 --> 00:00:03,000\n{\\an8}<font color=red>The bridge</font>\nis out.\n"
        "2\n00:00:04,000 --> 00:00:06,000\n- Swim?\n- Swim.\n\n"
        "3\n00:00:07,000 --> 00:00:08,000\n(splash)\n\n4\n00:00:09,000 --> 00:00:10,000\n1984\n"
    )
    assert texts(srt) == ["The bridge is out.", "Swim?", "Swim.", "1984"]


def test_vtt(said):
    vtt = (
        "WEBVTT\n\nNOTE a remark\n\nSTYLE\n::cue { color: red }\n\n"
        "intro\n00:01.000 --> 00:03.000 align:start\n<v Ana>Salt &amp; <b>pepper</b></v>\n"
    )
    assert said(vtt) == [("Ana", "Salt & pepper")]


def test_scrolling_captions_say_each_line_once(texts):
    cues = [" \nwe<00:00:01.000><c> swim</c>", "we swim", "we swim\nat<00:00:02.000><c> dawn</c>"]
    vtt = "WEBVTT\n\n" + "".join(f"00:01.000 --> 00:03.000\n{cue}\n\n" for cue in cues)
    assert texts(vtt) == ["we swim", "at dawn"]


def test_ass(said):
    ass = (
        "[Script Info]\nTitle: x\n\n[Events]\n"
        "Comment: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,not shown\n"
        "Dialogue: 0,0:00:01.00,0:00:02.00,Default,Ana,0,0,0,,{\\i1}Well,{\\i0} we\\Nswim.\n"
        "Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\\p1}m 0 0 l 9 9\n"
    )
    assert said(ass) == [("Ana", "Well, we swim.")]


def test_the_attachments_of_a_zipped_chat_are_not_learned(zipped, said):
    files = {
        "WhatsApp Chat with Ana.txt": "1/4/23, 7:02 PM - Ana: hello",
        "homework.py": "print(1)\n" * 50,
        "notes.txt": "Not a message.",
    }
    assert said(zipped(files), "chat.zip") == [("Ana", "hello")]


@pytest.mark.parametrize(
    ("message", "kept"),
    [
        ("看这个https://example.com/a，很好看", "看这个，很好看"),
        ("これwww.example.comを見て", "これを見て"),
        ("lookhttps://example.com now", "look now"),
        ("awww.so sweet", "awww.so sweet"),
    ],
)
def test_a_link_goes_without_the_words_that_touch_it(message, kept, texts):
    assert texts(f"1/4/23, 7:02 PM - Ana: {message}") == [kept]


@pytest.mark.parametrize("spell", [str.upper, " {}. ".format, lambda _: None])
def test_a_message_type_is_known_however_it_is_written(spell, texts):
    discord = [{"type": spell("Default"), "content": "hi"}, {"type": "Call", "content": "Rang."}]
    assert texts(json.dumps({"guild": {}, "channel": {}, "messages": discord})) == ["hi"]
    telegram = [{"type": spell("message"), "text": "hi"}, {"type": "service", "text": "Rang."}]
    assert texts(json.dumps({"messages": telegram}), format="telegram") == ["hi"]


def test_a_messenger_export_is_put_in_order_and_its_accents_mended(said):
    def garbled(text):
        return text.encode().decode("latin-1")

    newest_first = [("Ben", "Ben sent an attachment."), ("Ben", "yes"), ("Zoë", "café? 😀")]
    messages = [
        {"sender_name": garbled(name), "timestamp_ms": 9 - n, "content": garbled(text)}
        for n, (name, text) in enumerate(newest_first)
    ]
    assert said(json.dumps({"messages": messages})) == [("Zoë", "café? 😀"), ("Ben", "yes")]


def test_discord_csv_with_its_header_respelt(said):
    table = "author_id,AUTHOR,content\n1,ana#0001,hi there\n1,ana#0001,Pinned a message.\n"
    assert said(table, "chat.csv") == [("ana", "hi there")]


def srt(*cues):
    return "".join(
        f"{n}\n00:00:01,000 --> 00:00:02,000\n{cue}\n\n" for n, cue in enumerate(cues, 1)
    )


def test_captions_that_roll_three_lines_say_each_once(texts):
    assert texts(srt("we", "we\nswim", "we\nswim\nat", "swim\nat\ndawn")) == [
        *("we", "swim", "at", "dawn")
    ]


def test_a_line_that_is_said_twice_stays_twice(texts):
    assert texts(srt("No.", "No.", "No.", "Yes.")) == ["No.", "No.", "No.", "Yes."]


def test_subtitles_have_speakers_and_no_sounds(said):
    cues = ["[Ana] Swim? [splash]", "[Music]", "[Music] ♪ row ♪", "BEN (calling): No.\nANA: Yes."]
    assert said(srt(*cues, "(sighs) Two (not three).\n>> Fine.")) == [
        *(("Ana", "Swim?"), (None, "row"), ("BEN", "No."), ("ANA", "Yes.")),
        *((None, "Two (not three)."), (None, "Fine.")),
    ]


@pytest.mark.parametrize(
    "content",
    [
        "0:00:01.000,0:00:02.000\nWe swim\nat dawn.\n\n0:00:03.000,0:00:04.000\nYes.\n",
        "[ti:Dawn]\n[00:01.00]We swim at dawn.\n[00:03.00][00:09.00]Yes.\n[00:10.00]",
        "{1}{1}25.000\n{1}{25}{y:i}We swim|at dawn.\n{30}{50}Yes.",
        '<tt xmlns="t"><body><p>We <span>swim</span><br/>at dawn.</p><p>Yes.</p></body></tt>',
        "[00:01.000 --> 00:02.000]  We swim at dawn.\n[00:02.000 --> 00:03.000]  Yes.",
        "0:04\nWe swim\nat dawn.\n0:08\n[Music]\n0:12\nYes.",
        srt("We", "We swim", "We swim at dawn.", "Yes."),
    ],
    ids=["sbv", "lrc", "microdvd", "ttml", "whisper", "copied", "growing"],
)
def test_other_timed_text(content, texts):
    assert texts(content) == ["We swim at dawn.", "Yes."]


@pytest.mark.parametrize(
    ("message", "notice"),
    [
        ("18:00 < {}> {}", "18:00 -!- cleo has joined #boats"),
        ("[18:00:01] <@{}> {}", "[18:00:01] *** Joins: cleo"),
        ("Mar 02 18:00:01 <{}>\t{}", "Mar 02 18:00:01 *\tcleo has quit"),
        ("2022-03-02 18:00:01\t+{}\t{}", "2022-03-02 18:00:01\t-->\tcleo has joined"),
        ("\x0301[18:00] <{}> \x02{}", "\x0303[18:00] * cleo waves"),
        ("18:00 <+bridge> [boats] <{}> {}", "--- Day changed"),
        ("<{}> {}", "* cleo waves"),
    ],
)
def test_irc_from_any_client(message, notice, said):
    messages = [("ana", "is it late?"), ("ben|away", "ana: very")]
    assert said(f"\n{notice}\n".join(message.format(*each) for each in messages)) == messages


MAIL = """From ana at example.org  Wed Mar  2 18:00:00 2022
From: ana at example.org (=?utf-8?q?Zo=C3=AB?=)
Content-Type: text/plain; charset=iso-8859-1

The ferry is late again, so start without me and I will find the
café.

On Tue, 1 Mar 2022 at 09:00, Ben <ben@example.org>
wrote:
> Older words.

>From now on I walk.
--\x20
Zoë, Boat club

From 1@xxx Wed Mar 02 18:01:00 +0000 2022
X-Gmail-Labels: Spam
From: Prizes <win@example.org>

You have won.

From 2@xxx Wed Mar 02 18:02:00 +0000 2022
From: ben@example.org
Content-Type: multipart/mixed; boundary=b

--b
Content-Type: text/html

<style>p {}</style><p>Salt &amp;
pepper.</p><blockquote>Older words.</blockquote>
--b
Content-Type: text/plain
Content-Disposition: attachment

An attached file.
--b--
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_mail_gives_what_each_sender_wrote(line_end, said):
    first = "The ferry is late again, so start without me and I will find the café."
    assert said(MAIL.replace("\n", line_end).encode("latin-1"), "list.txt") == [
        ("Zoë", f"{first}\nFrom now on I walk."),
        ("ben", "Salt & pepper."),
    ]


def test_a_discord_page(read, said):
    def message(text, header=""):
        return f"<div class=chatlog__message>{header}<div class=chatlog__content>{text}</div></div>"

    ana, bot = (
        "<span class=chatlog__author>Ana</span>",
        "<span class=chatlog__author-tag>BOT</span>",
    )
    page = (
        "<!DOCTYPE html><div class=preamble__entry>Boats</div><div class=preamble__entry>tea</div>"
    )
    page += message("one\ntwo <span class=chatlog__edited-timestamp>(edited)</span>", ana)
    page += message("and <img class=chatlog__emoji alt=🐔>") + message("Beep.", ana + bot)
    page += message("Boop.")
    assert said(page) == [("Ana", "one\ntwo"), ("Ana", "and 🐔")]
    assert read(page).title == "Boats #tea"


@pytest.mark.parametrize(
    "text", ["I missed your call.", "Sorry I left the group.", "the call ended."]
)
def test_a_message_that_is_like_a_notice_stays(text, texts):
    message = {"sender_name": "Ana", "timestamp_ms": 1, "content": text}
    assert texts(json.dumps({"messages": [message]})) == [text]


@pytest.mark.parametrize(
    ("body", "kept"),
    [
        ("Yes.\n\nVon: Ben\nGesendet: Montag, 1. Mai 2023\n\nOlder.", "Yes."),
        ("Yes.\n\n2015-11-21 13:05 GMT Ben <ben at example.org>:\n\n> Older.", "Yes."),
        ("Yes.\n--\nAna", "Yes."),
        (
            "The poet wrote:\n\nOne.\n\n__________\n\nTwo.",
            "The poet wrote:\nOne.\n__________\nTwo.",
        ),
    ],
)
def test_a_mail_is_cut_only_where_its_own_words_end(body, kept, texts):
    assert texts(f"From: Ana <ana@example.org>\nMessage-ID: <1>\n\n{body}\n", "a.eml") == [kept]
