import bz2
import gzip
import random
import stat
import zipfile
from pathlib import Path

import pytest

from tui_markov.errors import CorpusError
from tui_markov.progress import CancelledError
from tui_markov.reading import read_paths, read_text

C = "int main(void) {\n\tswitch (x) {\n\n\t\tcase 1: break;\n\t}\n}"
PYTHON = "import os\n\n# Say it\n\ndef say(x):\n    y = x\n    return y"


def files_read(folder):
    return [place.work for place in read_paths([folder]).places]


@pytest.mark.parametrize("source", [C, PYTHON])
def test_code_is_known_by_its_look_and_keeps_its_white_space(source):
    corpus = read_text(f"{source}\n")
    assert (corpus.kind, [p.text for p in corpus]) == ("code", [source])


def test_a_project_of_code(folder):
    project = folder(
        {
            ".gitignore": "build/\n*.gen.c\n!\n",
            ".git/config": "secret",
            "README.md": "# Hens\n\n" + "A long read. " * 99,
            "build/out.c": C,
            "data.json": '{"broken": ',
            "empty.c": "",
            "main.o": b"\x7fELF\0\0",
            "node_modules/x.js": "x()",
            "package-lock.json": "{}",
            "src/.gitignore": "!kept.gen.c",
            "src/kept.gen.c": C,
            "src/lost.gen.c": C,
            "src/main.c": C,
        }
    )
    names = ["README.md", "src/kept.gen.c", "src/main.c"]
    corpus = read_paths([project])
    assert (corpus.title, corpus.kind) == ("mine", "code")
    assert [p.place.work for p in corpus] == names


def test_a_folder_of_texts_reads_each_in_its_own_format(folder):
    texts = folder(
        {
            "10.md": "Third, *at last*.",
            "2.txt": "Second of the three.",
            "1.csv": "text\nFirst of all.",
            "blank.txt": " \n",
            "scan.pdf": "%PDF-1.7",
            "tidy.sh": "ls",
        }
    )
    assert [(p.place.work, p.text) for p in read_paths([texts])] == [
        ("1.csv", "First of all."),
        ("2.txt", "Second of the three."),
        ("10.md", "Third, at last."),
        ("tidy.sh", "ls"),
    ]


def test_named_files_are_never_passed_over(folder):
    texts = folder({"a.txt": "Hello.", "b.txt": "", "one/c.txt": "One.", "two/c.txt": "Two."})
    with pytest.raises(CorpusError, match=r"b\.txt is empty"):
        read_paths([texts / "a.txt", texts / "b.txt"])
    with pytest.raises(CorpusError, match=r"Cannot read .*lost\.txt"):
        read_paths([texts / "lost.txt"])
    namesakes = read_paths([texts / "one/c.txt", texts / "two/c.txt"])
    assert [p.place.work for p in namesakes] == ["one/c.txt", "two/c.txt"]


def test_a_folder_with_nothing_to_read(folder):
    with pytest.raises(CorpusError, match="mine holds no text"):
        read_paths([folder({".hidden": "Hello."})])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"%PDF-1.7\n", "is a damaged PDF"),
        (b"TUIMARKV" + "漢字".encode("utf-16-le") * 99, "own library"),
        (b"\x89PNG\r\n", "PNG image"),
        (random.Random(0).randbytes(5000), "is a binary file"),
        (b"\0\1\2\3", "is a binary file"),
        (bytes(5000), "is a binary file"),
        (b"PK\x03\x04 and no more", "damaged"),
        (gzip.compress(b"Hello there.")[:-9], "damaged"),
    ],
    ids=range(10),
)
def test_what_is_not_text_is_named(data, message, read):
    with pytest.raises(CorpusError, match=f"file.txt.*{message}"):
        read(data)


def test_archives(read, texts, zipped):
    assert texts(gzip.compress(b"*Hello* there."), "notes.md.gz") == ["Hello there."]
    assert texts(zipped({"a.txt": "One.", "b.zip": zipped({"c.txt": "Two."})})) == ["One."]
    with pytest.raises(CorpusError, match="an Excel workbook"):
        read(zipped({"[Content_Types].xml": "<a/>", "xl/workbook.xml": "<a/>"}), "a.xlsx")


def test_the_limit_counts_unpacked_text(monkeypatch, read, texts, zipped, folder):
    monkeypatch.setattr("tui_markov.corpus.MAX_BYTES", 10_000)
    long = "word " * 3000
    for data in (long, zipped({"a.txt": long}), gzip.compress(long.encode())):
        with pytest.raises(CorpusError, match=r"0\.01 MB"):
            read(data)
    with pytest.raises(CorpusError, match=r"0\.01 MB"):
        read_paths([folder({"a.txt": long[:6000], "b.txt": long[:6000]})])
    export = zipped({"a.txt": "Hello.", "film.mp4": random.Random(0).randbytes(20_000)})
    assert [p.text for p in read_paths([folder({"a.zip": export}) / "a.zip"])] == ["Hello."]


def test_an_unknown_format_gets_a_suggestion():
    with pytest.raises(CorpusError, match="Did you mean 'whatsapp'"):
        read_text("hello", format="whatsap")


def test_a_long_read_can_be_called_off_midway(read):
    def cancel(stage, done):
        if done:
            raise CancelledError

    with pytest.raises(CancelledError):
        read("A short paragraph.\n\n" * 10_000, progress=cancel)


def test_a_folder_obeys_the_repository_around_it_unless_it_is_ignored_itself(folder):
    files = {".git/HEAD": "", ".gitignore": "*.gen.c\ndata/", "data/a.txt": "Hello."}
    repository = folder(files | {"src/a.c": C, "src/a.gen.c": C})
    assert files_read(repository / "src") == ["a.c"]
    assert files_read(repository / "data") == ["a.txt"]


KEY = "-----BEGIN {0}-----\n{1}\n-----END {0}-----\n".format("RSA PRIVATE KEY", "Ab1/" * 16)
CREDENTIALS = {
    **dict.fromkeys(["aws.pem", "tls.KEY", "keys/id_rsa", "credentials", "prod.env"], "Hush."),
    **dict.fromkeys(["vault.kdbx", "Chrome Passwords.csv", "secrets.yaml", "a.pem.bak"], "Hush."),
    "project-1a2b.json": '{"type": "service_account", "text": "Hush."}',
    "export.csv": "name,url,username,password,note\nShop,example.com,ana,hush,Hush.\n",
    "vault.json": '{\n  "encrypted": false,\n  "items": [{"text": "Hush."}]}',
    "late.txt": "A long preamble.\n" * 999 + KEY,
    "wide.txt": KEY.encode("utf-16"),
    "escaped.txt": KEY.replace("\n", "\\n"),
}


def test_a_folder_or_a_zip_gives_no_credential_files(folder, read, zipped):
    kept = {
        "keys.txt": "A piano has 88.",
        "pem.txt": "It starts with -----BEGIN PRIVATE KEY----- and goes on.",
        "secrets.txt": "A novel.",
    }
    files = CREDENTIALS | kept
    for corpus in (read_paths([folder(files)]), read(zipped(files), "mine.zip")):
        assert [p.place.work for p in corpus] == list(kept)


def test_a_key_pasted_into_a_zipped_chat_does_not_cost_the_chat(texts, zipped):
    chat = f"1/4/23, 7:02 PM - Ana: hello\n1/4/23, 7:03 PM - Ben: {KEY}"
    assert texts(zipped({"_chat.txt": chat}), "chat.zip")[0] == "hello"


def test_no_link_is_followed_out_of_a_folder(folder, tmp_path):
    mine = folder(
        {"a.txt": "Mine.", ".hidden/b.txt": "Hidden.", "c.pem": "Hush.", "../out/d": "No."}
    )
    links = {
        "alias.txt": "a.txt",
        "broken.txt": "nowhere",
        "hidden.txt": ".hidden/b.txt",
        "key.txt": "c.pem",
        "loop.txt": "loop.txt",
        "notes.txt": "../out/d",
        "out": "../out",
        "through.txt": "out/d",
        "../shortcut": "mine",
    }
    try:
        for name, target in links.items():
            (mine / name).symlink_to(target)
    except OSError:
        pytest.skip("This account cannot make symbolic links.")
    for root in (mine, tmp_path / "shortcut"):
        assert files_read(root) == ["a.txt", "alias.txt"]


def test_a_link_in_a_zip_is_not_text(texts, zipped):
    link = zipfile.ZipInfo("notes.txt")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert texts(zipped({"a.txt": "One.", link: "../elsewhere"})) == ["One."]


def test_what_cannot_be_read_is_skipped_and_named(download, zipped):
    corpus = download(
        {
            "a.txt": "The ferry is late.",
            "broken.json": '{"text": ',
            "empty.md": "<!-- nothing -->",
            "inner.zip": zipped({"b.txt": "Unseen."}),
            "photo.png": b"\x89PNG\r\n",
            "passwords.txt": "Hush.",
            "server.log": "2024-03-02 18:00:01 INFO listening on port 80\n" * 20,
        }
    )
    assert corpus.texts() == ["The ferry is late."]
    expected = ["broken.json is not valid", "inner.zip is an archive", "server.log is in no format"]
    expected += ["as keys or passwords: passwords.txt.", "as not text: photo.png."]
    assert all(words in sentence for words, sentence in zip(expected, corpus.skipped, strict=True))


def test_a_file_that_may_not_be_opened_is_skipped_and_named(folder, monkeypatch):
    mine, opened = folder({"a.txt": "One.", "b.txt": "Two."}), Path.open

    def open_unless_locked(path, *args):
        if path.name == "b.txt":
            raise PermissionError(13, "Permission denied", str(path))
        return opened(path, *args)

    monkeypatch.setattr(Path, "open", open_unless_locked)
    corpus = read_paths([mine])
    assert corpus.texts() == ["One."] and "b.txt: Permission denied" in corpus.skipped[0]


def test_a_folder_of_unreadable_files_gives_the_reasons(download):
    with pytest.raises(CorpusError, match=r"(?s)holds no text.*a\.json is not valid JSON"):
        download({"a.json": '{"text": '})


@pytest.mark.parametrize("level", range(1, 10))
def test_every_level_of_bzip2_opens(level, texts):
    assert texts(bz2.compress(b"Hello there.", level), "a.txt.bz2") == ["Hello there."]


def test_folders_nested_past_the_limit_are_refused(folder):
    assert read_paths([folder({"d/" * 100 + "a.txt": "Deep."})]).texts() == ["Deep."]
    with pytest.raises(CorpusError, match="nested over 100 deep"):
        read_paths([folder({"d/" * 101 + "a.txt": "Deeper."})])


@pytest.mark.parametrize(
    ("content", "items"),
    [
        (gzip.compress(b"a\n" * 101), "lines"),
        ('["a",' + '"a",' * 100 + '"a"]', "values"),
        ("<p>a" * 101 + "</p>", "tags"),
        ("Ada, " * 101, "names"),
    ],
    ids=range(4),
)
def test_too_many_items_are_refused(content, items, monkeypatch, read):
    monkeypatch.setattr("tui_markov.reading.document.MAX_ITEMS", 100)
    with pytest.raises(CorpusError, match=f"over 100 {items}"):
        read(content)


def test_the_passages_of_all_files_count_together(monkeypatch, download):
    monkeypatch.setattr("tui_markov.reading.document.MAX_ITEMS", 100)
    with pytest.raises(CorpusError, match="over 100 passages"):
        download({"a.txt": "a b\n" * 60, "b.txt": "a b\n" * 60})
