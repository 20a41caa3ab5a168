"""Leaves of a stranger's HTML only what shows text: no script, no style, and nothing that is fetched."""

import re
from collections.abc import Callable

SAMPLES_PLACE = '<hr class="samples">'

_MATHML = (
    "math mrow mi mn mo ms mtext mspace msub msup msubsup munder mover munderover mfrac msqrt mroot "
    "mtable mtr mtd mstyle mpadded mphantom menclose mmultiscripts mprescripts"
)
_HTML = (
    "a b blockquote br caption center code dd del details div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 "
    "hr i img ins kbd li ol p pre s samp small span strong sub summary sup table tbody td tfoot th thead tr "
    "tt u ul var mark q strike"
)
_MATHML_ATTRIBUTES = (
    "accent accentunder columnalign depth display displaystyle fence form height largeop linebreak "
    "linethickness lspace mathcolor mathvariant maxsize minsize movablelimits notation rspace scriptlevel "
    "stretchy symmetric voffset width"
)
TAGS = {*_HTML.split(), *_MATHML.split()}
_ATTRIBUTES = {tag: set(_MATHML_ATTRIBUTES.split()) for tag in _MATHML.split()} | {
    "a": {"href"},
    "img": {"src", "alt", "width"},
    "ol": {"start"},
    "td": {"align", "colspan", "rowspan"},
    "th": {"align", "colspan", "rowspan"},
}
_RULES = ("rule-top", "rule-bottom", "rule-left", "rule-right")
_CLASSES = {
    "div": {"boards", "sample"},
    "figure": {"aside"},
    "hr": {"samples"},
    "li": {"labelled"},
    "mrow": {"box", "overline", "underline"},
    "mtable": {"wide", *_RULES},
    "mtd": {"half", "left", "right", "joined-left", "joined-right", *_RULES},
    "ol": {"lettered"},
    "span": {"absent"},
    "td": {"gap", "moved"},
    "ul": {"labelled"},
}
WEB_ADDRESS = re.compile(r"https?://|mailto:", re.I)
EMBEDDED_PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp|svg\+xml);base64,[A-Za-z0-9+/=\s]+\Z")
_DEAD_LINK = re.compile(r'<a rel="[^"]*">(.*?)</a>', re.S)

Addresses = Callable[[str, str], str | None]  # from a tag and its address to the one to use, if any


class Unsupported(Exception):
    """Holds the piece of a statement that a page cannot show."""


def self_contained(tag: str, address: str) -> str | None:
    return address if (EMBEDDED_PICTURE if tag == "img" else WEB_ADDRESS).match(address) else None


def cleaned(html: str, addresses: Addresses = self_contained, dead: list[str] | None = None) -> str:
    """A link that leads nowhere becomes plain text, and its words are added to `dead`."""
    import nh3

    html = nh3.clean(
        html,
        tags=TAGS,
        attributes={"*": set(), **_ATTRIBUTES},
        allowed_classes=_CLASSES,
        url_schemes={"http", "https", "mailto", "data", "file"},
        attribute_filter=lambda tag, name, value: addresses(tag, value) if name in ("src", "href") else value,
    )
    if dead is not None:
        dead += filter(None, (re.sub("<[^>]*>", "", words) for words in _DEAD_LINK.findall(html)))
    return re.sub(r"<p>\s*</p>", "", _DEAD_LINK.sub(r"\1", html))
