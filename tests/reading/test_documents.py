"""Word, OpenDocument, other XML, and PDF."""

import pytest

from tui_markov.corpus import Role
from tui_markov.errors import CorpusError


def word(body):
    document = f'<w:document xmlns:w="w"><w:body>{body}</w:body></w:document>'
    return {"[Content_Types].xml": "<Types/>", "word/document.xml": document}


def paragraph(runs, style="Normal"):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>'


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def pdf(*pages):
    """Each page is its lines, as (left, baseline, text)."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Courier>>"]
    for lines in pages:
        drawn = "".join(f"BT /F 10 Tf {x} {y} Td ({text}) Tj ET\n" for x, y, text in lines)
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 2} 0 R"
            "/Resources<</Font<</F 3 0 R>>>>>>",
            f"<</Length {len(drawn)}>>stream\n{drawn}endstream",
        ]
    kids = " ".join(f"{number} 0 R" for number in range(4, len(objects), 2))
    objects[1] = f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()


def test_word_as_it_reads_with_its_changes_accepted(read, zipped):
    changed = f"{run('She l')}{run('aid ')}<w:del><w:delText>no</w:delText></w:del>"
    changed += f"<w:ins>{run('an')}</w:ins><w:instrText>PAGE</w:instrText>{run(' egg.')}"
    body = paragraph(run("Hens 1"), "TOC1") + paragraph(run("Hens"), "Heading1")
    body += paragraph(changed) + paragraph(f"{run('One,')}<w:br/>{run('two.')}")
    corpus = read(zipped(word(body)), "hens.docx")
    assert (corpus.format, corpus.texts()) == ("word", ["Hens", "She laid an egg.", "One,\ntwo."])
    assert [p.role for p in corpus] == [Role.HEADING, Role.TEXT, Role.TEXT]


def test_an_interview_in_word_has_speakers(said, zipped):
    speeches = [("Ana", "Is it late?"), ("Ben", "Very.")] * 2
    body = "".join(paragraph(f"{run(name)}<w:tab/>{run(text)}") for name, text in speeches)
    assert said(zipped(word(body)), "talk.docx") == speeches


def test_documents_are_read_inside_a_download(download, zipped):
    content = "<document-content><p>Two<s/>hens.<note><p>A note.</p></note></p></document-content>"
    odt = {"mimetype": "application/vnd.oasis.opendocument.text", "META-INF/manifest.xml": ""}
    files = {
        "a.docx": zipped(word(paragraph(run("One hen.")))),
        "b.odt": zipped(odt | {"content.xml": content}),
        "c.pdf": pdf([(50, 700, "Three hens in all.")]),
    }
    assert download(files).texts() == ["One hen.", "Two hens.", "Three hens in all."]


@pytest.mark.parametrize(
    "xml",
    [
        "<TEI><teiHeader><p>About.</p></teiHeader><sp><speaker>ANA.</speaker><stage>Aside</stage>"
        "<l>It is late.</l></sp></TEI>",
        '<?xml version="1.0"?><FinalDraft><Paragraph Type="Character"><Text>ANA (V.O.)</Text>'
        '</Paragraph><Paragraph Type="Parenthetical">(Aside)</Paragraph>'
        '<Paragraph Type="Dialogue"><Text>It is </Text><Text>late.</Text></Paragraph></FinalDraft>',
    ],
)
def test_drama_in_xml(xml, said):
    assert said(xml) == [(None, "[Aside]"), ("ANA", "It is late.")]


def test_fictionbook(texts):
    book = (
        "<FictionBook><description><p>A blurb.</p></description><body><title><p>One</p></title>"
        '<p>Café<a type="note">[1]</a>.</p><stanza><v>Row,</v><v>row.</v></stanza></body>'
        '<body name="notes"><p>A note.</p></body><binary>AAAA</binary></FictionBook>'
    )
    assert texts(book, "a.fb2") == ["One", "Café.", "Row,\nrow."]


def test_a_pdf_gives_paragraphs_without_its_running_heads(texts):
    pages = [
        [
            (70, 700, "The ferry was late again that day, and the har-"),
            (50, 688, "bour lay grey under the rain that had not once"),
            (50, 676, "let up."),
            (70, 664, "Nobody on the quay had anything to say about"),
        ],
        [(50, 700, "it, and so they all went home."), (50, 670, "The end came later.")],
        [(70, 700, "It always does.")],
    ]
    headed = [[(50, 770, "THE FERRY"), *page, (300, 30, n)] for n, page in enumerate(pages, 1)]
    assert texts(pdf(*headed), "ferry.pdf") == [
        "The ferry was late again that day, and the harbour lay grey under the rain that had not "
        "once let up.",
        "Nobody on the quay had anything to say about it, and so they all went home.",
        "The end came later.",
        "It always does.",
    ]


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (pdf([]), "scan.pdf", "no text in it.*OCR"),
        ("Not found", "a.docx", "is damaged"),
        ("<TEI><p>Open</TEI>", "a.xml", "not valid XML.*line 1"),
        ('<svg xmlns="s"><path d="M0 0"/></svg>', "a.txt", "XML of a kind that cannot be read"),
    ],
    ids=range(4),
)
def test_a_document_that_cannot_be_read(content, name, message, read):
    with pytest.raises(CorpusError, match=message):
        read(content, name)
