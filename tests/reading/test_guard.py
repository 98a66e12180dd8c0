import pytest

from tui_markov.errors import CorpusError


def numbered(line):
    return "".join(line.format(number) for number in range(10, 40))


@pytest.mark.parametrize(
    ("line", "what"),
    [
        ("2024-03-02 18:00:{} INFO listening on port 80\n", "timestamps"),
        ('10.0.0.1 - - [02/Mar/2024:18:00:{} +0000] "GET / HTTP/1.1" 200\n', "timestamps"),
        ("Ana, Mar 2, 2024 6:{} PM\nthe ferry is late again\n\n", "timestamps"),
        ("18:{}\tAna said so\tthe ferry is late\n\n\n", "timestamps"),
        ('<sms date="{}" type="1" body="late"/>\n', "markup"),
        ("\\section{{Part {}}} \\label{{part}} \\emph{{late}}\n", "markup"),
        ("BEGIN:VEVENT\nUID:{}\nSUMMARY:Tea\nEND:VEVENT\n", "records"),
        ("[hen{}]\ncolour=red\neggs=3\n", "records"),
        ("{} 0.25 1.5e3 17\n", "records"),
        ("{{'id': {}, 'text': 'the ferry is late'}}\n", "records"),
        ("QUJD{}REVGR0hJSktMTU5P1FFSU1RVVldYWVo2YWJjZGVmZ2hpamts9W5v\n", "records"),
    ],
)
def test_what_no_reader_fits_is_refused_unless_a_format_is_given(line, what, read):
    with pytest.raises(CorpusError, match=rf"(?s)mostly .*{what}.*--format"):
        read(numbered(line))
    assert len(read(numbered(line), format="lines")) >= 30


@pytest.mark.parametrize(
    "line",
    [
        "Genesis 10:{} And the whole earth was of one language.\n",
        "2024-03-{} We walked to the lighthouse and back.\n",
        "1:{} And the whole earth was of one language.\n",
        "see you at 6:{} then\n",
        "Step {}: beat the eggs <3\n",
        "user_{}\n",
        "1. e4 e5 2. Nf3 Nc6 {}. Bb5\n",
        "[00:01:{}] ANA: Is it late?\n[00:02:00] BEN: Very.\n",
    ],
)
def test_text_with_numbers_and_signs_in_it_is_learned(line, read):
    assert len(read(numbered(line))) >= 1


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("length,width,kind\n" + numbered("{},0.2,setosa\n"), "flowers.csv"),
        (
            "[" + numbered('{{"id": "{0}", "sum": "' + "a1" * 99 + '", "tag": "t{0} x"}},') + "1]",
            "a",
        ),
    ],
    ids=["csv", "json"],
)
def test_a_table_with_only_labels_is_refused(content, name, read):
    with pytest.raises(CorpusError, match="no column of text"):
        read(content, name)
