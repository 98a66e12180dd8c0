"""What a client must know about Wikimedia: Wikipedia's languages, and who asks for a contact."""

import os
import re

from tui_markov.errors import CorpusError

CONTACT_ADVICE = (
    "Wikimedia asks programs for a contact. Set the environment variable TUI_MARKOV_CONTACT to "
    "your e-mail address or web page, and try again. It is sent only to Wikimedia's own hosts."
)

_HOST = re.compile(
    r"(?:.+\.)?(?:wiki(?:pedia|media|books|data|functions|news|quote|source|versity|voyage)"
    r"|wiktionary|mediawiki)\.org\.?"
)
_CONTACT = re.compile(r"[\w.+'%=-]+@[\w-]+(?:\.[\w-]+)+|https?://[\w-]+\.[!-~]+", re.ASCII)

# From `langlist` in Wikimedia's operations/mediawiki-config, August 2026.
_LANGUAGES = """
aa ab ace ady af ak als alt am ami an ang ann anp ar arc ary arz as ast atj av avk awa ay az azb ba
ban bar bat-smg bbc bcl bdr be be-tarask be-x-old bew bg bh bi bjn blk bm bn bo bol bpy br bs btm
bug bxr ca cbk-zam cdo ce ceb ch cho chr chy ckb co cr crh cs csb cu cv cy da dag de dga din diq
dsb dtp dty dv dz ee el eml en eo es et eu ext fa fat ff fi fiu-vro fj fo fon fr frp frr fur fy ga
gag gan gcr gd gl glk gn gom gor got gpe gsw gu guc gur guw gv ha hak haw he hi hif ho hr hsb ht hu
hy hyw hz ia iba id ie ig igl ii ik ilo inh io is isv it iu ja jam jbo jv ka kaa kab kai kaj kbd
kbp kcg kg kge ki kj kk kl km kn knc ko koi kr krc ks ksh ku kus kv kw ky la lad lb lbe lez lfn lg
li lij lld lmo ln lo lrc lt ltg lv lzh mad mag mai map-bms mdf mg mh mhr mi min mk ml mn mni mnw mo
mos mr mrj ms mt mus mwl my myv mzn na nah nan nap nds nds-nl ne new ng nia nl nn no nov nqo nr nrm
nso nup nv ny oc olo om or os pa pag pam pap pcd pcm pdc pfl pi pih pl pms pnb pnt ppl ps pt pwn qu
rki rm rmy rn ro roa-rup roa-tara rsk ru rue rup rw sa sah sat sc scn sco sd se sg sgs sh shi shn
shy si simple sk skr sl sm smn sn so sq sr srn ss st stq su sv sw syl szl szy ta tay tcy tdd te tet
tg th ti tig tk tl tly tn to tok tpi tr trv ts tt tum tw ty tyv udm ug uk ur uz ve vec vep vi vls
vo vro wa war wo wuu xal xh xmf yi yo yue za zea zgh zh zh-classical zh-min-nan zh-yue zu
"""


def language_and_title(wanted: str) -> tuple[str, str]:
    """`de:Tee` is German. `re:Invent` and `It: Chapter Two` are titles in English."""
    prefix, colon, title = wanted.strip().partition(":")
    if colon and prefix in _LANGUAGES.split():
        return prefix, title.strip()
    return "en", wanted.strip()


def owns(host: str) -> bool:
    return bool(_HOST.fullmatch(host))


def contact() -> str:
    """The user's contact for the User-Agent header, or "" if they gave none."""
    given = os.environ.get("TUI_MARKOV_CONTACT", "").strip()
    if given and not _CONTACT.fullmatch(given):
        raise CorpusError(
            "TUI_MARKOV_CONTACT must be one e-mail address, or one web address that starts with "
            "https://, in ASCII and without spaces. Correct it or unset it."
        )
    return given.replace("(", "%28").replace(")", "%29")  # It stands between parentheses.
