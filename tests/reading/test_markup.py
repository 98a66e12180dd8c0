import pytest

from tui_markov.corpus import Role
from tui_markov.errors import CorpusError

CONTAINER = (
    '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
    '<rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>'
)
PACKAGE = """<package xmlns="http://www.idpf.org/2007/opf">
<metadata><title xmlns="http://purl.org/dc/elements/1.1/">The Hens</title></metadata>
<manifest><item id="a" href="a.xhtml"/><item id="z" href="z%20z.xhtml"/>
<item id="nav" href="nav.xhtml" properties="nav"/></manifest>
<spine><itemref idref="nav"/><itemref idref="z"/><itemref idref="a"/></spine></package>"""
BOOK = {
    "META-INF/container.xml": CONTAINER,
    "OPS/book.opf": PACKAGE,
    "OPS/a.xhtml": "<html><head><title/></head><body><p>Last.</p></body></html>",
    "OPS/z z.xhtml": "<html><body><h1>One</h1><p>Café first.</p></body></html>",
    "OPS/nav.xhtml": "<html><body><p>Contents</p></body></html>",
}


def test_html(read):
    corpus = read(
        "<!DOCTYPE html><title>Hens &amp; more</title><style>p {}</style>"
        "<header><a href='/'>Site</a></header><nav><nav>Home</nav></nav>"
        "<ul><li><a href='/a'>About</a></li></ul><h1>The <i>hen</i></h1>"
        "<div>She l<b>ai</b>d\n  an <a href='/egg'>egg</a>.<script>go()</script>"
        "<p>One,<br>two.</div><table><tr><td>a<td>b</table><pre>if x:\n  y</pre>"
        "<p hidden>Unseen</p><!-- remark --><footer>Legal</footer>"
    )
    assert corpus.title == "Hens & more"
    assert [p.text for p in corpus] == [
        *("The hen", "She laid an egg.", "One,\ntwo.", "a b", "if x:\n  y")
    ]
    assert [p.role for p in corpus][:2] == [Role.HEADING, Role.TEXT]
    assert corpus.places[-1].section == "The hen"


def test_markdown_blocks(read):
    corpus = read(
        "---\ntitle: Hens\n---\n# Care #\n\nFeed them\ndaily.\n\n<!-- a\n\nremark -->\n"
        "Diet\n----\n\n- corn\n- [x] grit\n  and shell\n\n> They\n> peck.\n\n***\n\n"
        "| a | b |\n|---|:-:|\n| c | d |\n\n```py\n# x_y_ = 1\n```\n\n[ref]: https://example.com\n",
        "hens.md",
    )
    assert corpus.title == "Hens"
    assert [p.text for p in corpus] == [
        *("Care", "Feed them daily.", "Diet", "corn", "grit and shell", "They peck."),
        *("a b", "c d", "# x_y_ = 1"),
    ]
    assert corpus.places[-1].section == "Care, Diet"


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("***Very*** **bold *and* _thin_** ~~not~~", "Very bold and thin not"),
        (
            "See [this](a_(b).md), [that][1] and ![a hen](hen.png) more[^1]",
            "See this, that and more",
        ),
        ("[![badge](a.svg)](b) ok", "ok"),
        ("snake_case_name, 2 * 3 * 4, a < b", "snake_case_name, 2 * 3 * 4, a < b"),
        ("`__init__` and \\*stars\\* &amp; <b>tags</b>", "__init__ and *stars* & tags"),
        ("``a ` b`` `<p>` grid[1][2]", "a ` b <p> grid[1][2]"),
        ("one  \ntwo", "one\ntwo"),
    ],
)
def test_markdown_within_a_paragraph(markdown, text, texts):
    assert texts(markdown, "notes.md") == [text]


def test_markdown_is_known_without_its_extension(texts):
    assert texts("# Hens\n\nThey *peck*.") == ["Hens", "They peck."]


def test_an_epub_goes_in_spine_order(read, zipped):
    corpus = read(zipped(BOOK), "book.epub")
    assert (corpus.title, corpus.format) == ("The Hens", "epub")
    assert [p.text for p in corpus] == ["One", "Café first.", "Last."]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"OPS/book.opf": "<package"}, "damaged"),
        ({"OPS/book.opf": PACKAGE.replace("a.xhtml", "lost.xhtml")}, "damaged"),
        ({"META-INF/encryption.xml": '<CipherReference URI="OPS/a.xhtml"/>'}, "DRM"),
    ],
)
def test_a_bad_epub(change, message, read, zipped):
    with pytest.raises(CorpusError, match=message):
        read(zipped(BOOK | change), "book.epub")


@pytest.mark.parametrize("line", ["<div>{}", "<P><FONT size={0}>{0}", "<ul><li>{}"])
def test_tags_that_are_never_closed_lose_no_text(line, texts):
    numbers = [str(number) for number in range(2000)]
    assert texts("".join(map(line.format, numbers)), "log.html") == numbers


@pytest.mark.parametrize(
    ("name", "content"), [("a.html", "<p>har&shy;bour"), ("a.txt", "har\xadbour")]
)
def test_a_soft_hyphen_does_not_part_a_word(name, content, texts):
    assert texts(content, name) == ["harbour"]


def test_wiki_links_keep_their_words(texts):
    assert texts("See [[Hens]], [[Tide|tides]], x[[1]].", "a.md") == ["See Hens, tides, x[[1]]."]


def test_front_matter_may_have_spaces_at_its_line_ends(read):
    corpus = read('--- \ntitle: "Hens" \n--- \nThey peck. \n', "a.md")
    assert (corpus.title, [p.text for p in corpus]) == ("Hens", ["They peck."])


def book_of(*bodies):
    items = "".join(f'<item id="p{n}" href="{n}.xhtml"/>' for n in range(len(bodies)))
    spine = "".join(f'<itemref idref="p{n}"/>' for n in range(len(bodies)))
    package = f'<package>{items}{spine}<reference type="toc" href="0.xhtml#top"/></package>'
    pages = {f"OPS/{n}.xhtml": f"<html><body{body}</body></html>" for n, body in enumerate(bodies)}
    return {"META-INF/container.xml": CONTAINER, "OPS/book.opf": package, **pages}


@pytest.mark.parametrize(
    "marker",
    [
        '<span epub:type="pagebreak" title="7"/>',
        "<span role='doc-pagebreak' id='p7' />",
        '<a class="pagenum" id="p7"/><script src="a.js"/>',
        '<span epub:type="pagebreak">7</span><a epub:type="noteref" href="#n">1</a>',
    ],
)
def test_a_marker_in_an_epub_takes_no_text_with_it(marker, texts, zipped):
    book = book_of(f"><p>The wind {marker}rose.</p>{marker}<p>Nobody spoke.</p>")
    assert texts(zipped(book), "book.epub") == ["The wind rose.", "Nobody spoke."]


def test_an_epub_keeps_the_work_and_drops_its_apparatus(texts, zipped):
    book = book_of(
        '><h1>Contents</h1><p><a href="1.xhtml">One</a></p>',
        ' epub:type="frontmatter imprint"><p>Typed by volunteers.</p>',
        "><p>*** START OF THE PROJECT GUTENBERG EBOOK HENS ***</p><p>She wrote:</p><blockquote>"
        '<p>Come.</p><footer>Ana</footer></blockquote><aside epub:type="footnote">A note.</aside>',
        "><p>*** END OF THE PROJECT GUTENBERG EBOOK HENS ***</p><p>The licence.</p>",
    )
    assert texts(zipped(book), "book.epub") == ["She wrote:", "Come.", "Ana"]


def test_drama_in_an_epub(said, zipped):
    name, direction = 'epub:type="z3998:persona"', 'epub:type="z3998:stage-direction"'
    book = book_of(
        f"><table><tr><td/><td><i {direction}><b {name}>Ana</b> enters.</i></td></tr>"
        f"<tr><td {name}>Ana</td><td><i {direction}>Aside.</i> Late again.</td></tr></table>"
        f"<p>Night falls.</p><p {direction}>Curtain</p>"
    )
    assert said(zipped(book), "play.epub") == [
        *((None, "[Ana enters.]"), (None, "[Aside.]"), ("Ana", "Late again.")),
        *((None, "Night falls."), (None, "[Curtain]")),
    ]


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("a.html", "<p><b>{}:</b> {}</p>"),
        ("a.html", "<div>{}: {}<br></div>"),
        ("a.html", "<table><tr><td>{}</td><td>{}</td></tr></table>"),
        ("a.html", "<a><b>{}</b></a><blockquote>{}<br></blockquote>"),
        ("a.html", "<pre>{}\n{}\n\n</pre>"),
        ("a.md", "**{}:** {}\n\n"),
        ("a.txt", "{}\t{}\n\n"),
        ("a.txt", "{} - {}\n"),
        ("a.txt", "{}  0:03\n{}\n\n"),
        ("a.txt", "{} (00:03): {}\n\n"),
        ("a.txt", "{}\n{}\n"),
        ("a.html", "<p>0:0:1.0 --> 0:0:2.5<br>{}<br>{}</p>"),
    ],
)
def test_a_transcript_has_speakers_however_it_is_set(name, template, said):
    speeches = [("ANA", "Is it late?"), ("BEN", "Very.")] * 3
    assert said("".join(template.format(*speech) for speech in speeches), name) == speeches


def test_a_saved_page_gives_its_text_and_not_its_scripts(download):
    page = "<main hidden>Loading</main><main><p>An essay.</p></main><p>Beside it.</p>"
    files = {"Essay.html": page, "Essay_files/app.js": "go();\n" * 99, "site.css": "p {}\n" * 99}
    assert download(files).texts() == ["An essay."]


def test_an_unpacked_epub_is_a_book(download):
    assert download(BOOK | {"mimetype": "application/epub+zip"}).format == "epub"


def test_a_wrapper_with_the_class_of_furniture_keeps_the_page(texts):
    page = "<div class=sidebar><p>The whole story is in here.</p></div><div class=menu>Home</div>"
    assert texts(page, "a.html") == ["The whole story is in here."]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("<div>" * 1100 + "Deep." + "</div>" * 1100, "a.html"),
        ("<TEI>" + "<hi>" * 1100 + "Deep." + "</hi>" * 1100 + "</TEI>", "a.xml"),
        ("> " * 120 + "Deep.", "a.md"),
    ],
    ids=["html", "xml", "markdown"],
)
def test_nesting_past_the_limit_is_refused(content, name, read):
    with pytest.raises(CorpusError, match="nested"):
        read(content, name)


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("Use `<style>` or `<!--`.\n\nLast.", ["Use <style> or <!--.", "Last."]),
        ("<script> tags go last.\n\n<!-- Last.", ["<script> tags go last.", "<!-- Last."]),
        (
            "---\nMonday: rain.\n\nI stayed in.\n\n---\n\nLast.",
            ["Monday: rain.", "I stayed in.", "Last."],
        ),
        ("%%\nA\n\ncomment\n%%\n\nUse %% or %%time.", ["Use %% or %%time."]),
        ("Code:\n\n    a*b*c\n\nLast.", ["Code:", "a*b*c", "Last."]),
        ('!!! note "Mind"\n\n    The *step*.\n\nLast.', ["The step.", "Last."]),
        ("> [!tip]- Mind\n> the step ![[step.png|400]]", ["Mind", "the step"]),
        ("# Hens {#hens}\n\n==Feed== [[Hens#Diet]]. %%soon%% ^a1b2c3", ["Hens", "Feed Hens."]),
        (
            "<details><summary>More</summary>\n\nIt *is* here.\n\n</details>",
            ["More", "It is here."],
        ),
    ],
)
def test_markdown_loses_no_words(markdown, expected, texts):
    assert texts(markdown, "a.md") == expected
