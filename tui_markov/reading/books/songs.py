"""Take section tags such as `[Chorus]` and `[Verse 2: Ana]` out of lyrics."""

import re

_SECTIONS = (
    r"(?:pre|post)?[- ]?(?:chorus|hook|refrain|coro|estribillo|refrão)|verse?|bridge|intro|outro"
    r"|interlude|instrumental|(?:\w+ )?solo|break(?:down)?|coda|spoken|repeat|produced by"
    r"|couplet|pont|strophe|verso|puente|ponte|strofa|ritornello|куплет|припев|x ?\d|\d ?x"
)
_TAG = re.compile(
    rf"\n *+(?:\[(?:\w{{1,9}} )?(?:{_SECTIONS})\b[^\[\]\n]{{0,80}}+\]"
    rf"|\((?:repeat )?(?:{_SECTIONS})[ x\d]{{0,5}}+\)):? *+(?=\n|\Z)",
    re.IGNORECASE,
)


def without_section_tags(text: str) -> str:
    """A tag must have its line to itself.

    >>> without_section_tags("[Verse 1]\\nRow on\\n(Chorus x2)\\nto the [bridge]")
    'Row on\\nto the [bridge]'
    """
    return _TAG.sub("", f"\n{text}")[1:] if "[" in text or "(" in text else text
