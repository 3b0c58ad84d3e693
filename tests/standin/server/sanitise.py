"""The HTML allow-list (foundry-vtt-types common/constants, ALLOWED_HTML_* and ALLOWED_URL_SCHEMES).

Media, frames and custom elements are on Foundry's list too; they are dropped here.
"""

import re
from html import escape
from html.parser import HTMLParser

_TAGS = """header main section article aside nav footer div address h1 h2 h3 h4 h5 h6 hr br p blockquote
summary details span code pre a label abbr cite mark q ruby rp rt small time var kbd samp dfn sub sup strong
em b i u s del ins ol ul li dl dd dt menu table thead tbody tfoot tr th td col colgroup form input select
option button datalist fieldset legend meter optgroup progress textarea output figure figcaption caption
img"""
_ATTRIBUTES = {
    "*": "class id title style draggable tabindex dir hidden inert role lang popover autofocus spellcheck",
    "a": "href name target rel",
    "button": "disabled name type value",
    "col": "span",
    "colgroup": "span",
    "details": "open",
    "fieldset": "disabled",
    "form": "name",
    "img": "height src width alt",
    "input": "checked disabled name value placeholder type list max min readonly size step required",
    "label": "for",
    "li": "value",
    "meter": "value min max low high optimum",
    "ol": "reversed start type",
    "optgroup": "disabled label",
    "option": "disabled selected label value",
    "output": "for form name",
    "progress": "max value",
    "select": "name disabled multiple size required",
    "td": "colspan headers rowspan",
    "textarea": "rows cols disabled name readonly wrap required",
    "th": "abbr colspan headers rowspan scope",
    "time": "datetime",
}
ALLOWED = {tag: f"{_ATTRIBUTES['*']} {_ATTRIBUTES.get(tag, '')}".split() for tag in _TAGS.split()}


def _keeps(tag: str, name: str, value: str) -> bool:
    scheme = re.match(r"([a-z][a-z0-9+.-]*):", re.sub(r"\s", "", value).lower())
    if name in ("href", "src") and scheme and scheme[1] not in ("http", "https", "data", "mailto"):
        return False
    return name in ALLOWED[tag] or name.startswith(("data-", "aria-"))


class _Filter(HTMLParser):
    def __init__(self):
        super().__init__()
        self.kept: list[str] = []
        self.muted = False

    def handle_starttag(self, tag, attrs):
        self.muted = tag in ("script", "style")
        if tag in ALLOWED:
            kept = "".join(f' {k}="{escape(v or "")}"' for k, v in attrs if _keeps(tag, k, v or ""))
            self.kept.append(f"<{tag}{kept}>")

    def handle_endtag(self, tag):
        self.muted = False
        if tag in ALLOWED and tag not in ("br", "hr", "img", "input", "col"):
            self.kept.append(f"</{tag}>")

    def handle_data(self, data):
        # Entities are decoded on the way, so `&#91;` does not hide a bracket from the enrichers.
        if not self.muted:
            self.kept.append(escape(data, quote=False))


def sanitise(html: str) -> str:
    parser = _Filter()
    parser.feed(html)
    parser.close()
    return "".join(parser.kept)
