import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_markov.corpus import Corpus
from tui_markov.index.sentences import sentence_ends


@pytest.mark.parametrize(
    "marked",
    [
        "Sgt. Pike met Dr. Vane.| They rowed.|",
        "“Mr. Pike is here,” said Ada—Mrs. Vane's niece.|",
        "The U.S. Navy has boats.| So has the U.K. in summer.|",
        "We left at 5 p.m. on Friday.|",
        "We left at 5 p.m.| Then it rained.|",
        "She has a Ph.D. in tides, e.g. The Wash's.|",
        "J. A. Pike chose plan B.| It failed.|",
        "Oars, nets, etc. are sold by Vane & Co.| We buy none.|",
        "See No. 5 on p. 12, of Jan. 3.| Is it there?| No.| Ada has it.|",
        "1. Row.|\n12. Rest until 12.| Ada waits.|",
        "Han är vår gäst.| Ada ror.|",
        "Well . . . maybe.| Or ... not...| Fine.|",
        '"Stop!" she said.| "Oh! dear me.| Row on."| He did.|',
        "ok.| see you at 3.30 on example.org.|",
        "雨だ。|帰ろう！|",
        ".|",
        "A.|",
    ],
)
def test_sentences_end_at_the_bars(marked):
    corpus = Corpus.of([marked.replace("|", "")], title="Harbour", kind="prose", format="text")
    ends = sentence_ends(corpus).tolist()
    sentences = [corpus.text(*span) for span in zip([1, *ends], ends, strict=False)]
    assert sentences == marked.split("|")[:-1]


def test_a_short_form_ends_its_passage():
    corpus = Corpus.of(["Ask the Dr.", "Row"], title="Harbour", kind="prose", format="text")
    assert sentence_ends(corpus).tolist() == [12]


@given(st.text("aI.1 ä\n!”", min_size=1).map(str.strip).filter(bool))
def test_any_text_has_its_ends_in_order_and_inside_it(text):
    corpus = Corpus.of([text], title="Harbour", kind="prose", format="text")
    ends = sentence_ends(corpus).tolist()
    assert ends == sorted(set(ends))
    assert all(1 < end < len(corpus.data) for end in ends)
