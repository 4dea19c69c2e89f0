"""Keeps a notebook readable when JupyterLab exports it as HTML.

The export is sanitised, by a policy that turns even headings and tables into raw
tags. This one keeps about what JupyterLab shows of an untrusted notebook: text,
tables, pictures and inline styles, but no script, handler, frame or form.
"""

from __future__ import annotations

from html import escape
from typing import Any

TAGS = """
    a abbr b blockquote br caption code col colgroup dd del details div dl dt em
    figcaption figure h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre s samp
    small span strong sub summary sup table tbody td tfoot th thead tr u ul var
"""
ATTRIBUTES = """
    align alt class colspan dir height hidden href id lang open popover rowspan
    src start style title width
"""
STYLES = """
    align-items background background-color background-image background-position
    background-repeat background-size border border-bottom border-collapse
    border-color border-left border-radius border-right border-spacing border-top
    box-shadow box-sizing caption-side color column-gap columns cursor direction
    display flex flex-direction flex-wrap float font font-family font-size font-style
    font-variant-numeric font-weight gap height justify-content letter-spacing
    line-height margin margin-bottom margin-left margin-right margin-top max-height
    max-width min-height min-width opacity outline overflow overflow-wrap overflow-x
    overflow-y padding padding-bottom padding-left padding-right padding-top
    print-color-adjust table-layout text-align text-decoration vertical-align
    visibility white-space width
"""
SCHEMES = "data http https mailto"


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def allowed(tag: str, name: str, value: str) -> bool:
    """A data URL may be a picture, but no link: that could lead to a page with scripts."""
    address = "".join(letter for letter in value if letter.isalnum() or letter == ":")
    is_data_link = name == "href" and address.lower().startswith("data:")
    return name in words(ATTRIBUTES) and not is_data_link


def clean_html(element: Any) -> str:
    """Uses the library that nbconvert brings: turbohtml from 7.18 on, and bleach before."""
    html = element.decode() if isinstance(element, bytes) else str(element)
    try:
        from turbohtml.clean import OnDisallowed, Policy, Sanitizer
    except ImportError:
        return clean_with_bleach(html)
    policy = Policy(
        tags=words(TAGS),
        attributes={"*": words(ATTRIBUTES)},
        attribute_predicate=allowed,
        css_properties=words(STYLES),
        url_schemes=words(SCHEMES),
        on_disallowed_tag=OnDisallowed.STRIP,
        remove_with_content=words("script style template"),
    )
    return str(Sanitizer(policy).sanitize(html))


def clean_with_bleach(html: str) -> str:
    import bleach
    from bleach.css_sanitizer import CSSSanitizer
    from bs4 import BeautifulSoup

    # bleach would take out these tags, and leave their code as text.
    page = BeautifulSoup(html, "html.parser")
    for code in page(["script", "style", "template"]):
        code.decompose()
    return str(
        bleach.clean(
            str(page),
            tags=words(TAGS),
            attributes=allowed,
            protocols=words(SCHEMES),
            css_sanitizer=CSSSanitizer(allowed_css_properties=words(STYLES)),
            strip=True,
        )
    )


def describe_pictures(notebook: Any, resources: Any) -> tuple[Any, Any]:
    """Makes a picture's plain text its alternative text, which nbconvert leaves out."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if "image/png" not in data or set(data) - {
                "image/png",
                "text/plain",
                "text/javascript",
            }:
                continue
            width = output.get("metadata", {}).get("image/png", {}).get("width")
            size = f' width="{escape(str(width))}"' if width else ""
            text, png = escape(data.get("text/plain", "")), escape(data["image/png"])
            data["text/html"] = (
                f'<img alt="{text}"{size} src="data:image/png;base64,{png}">'
            )
    return notebook, resources


# Jupyter runs this file with get_config defined.
exporter = globals()["get_config"]().HTMLExporter
exporter.filters.update({"clean_html": clean_html})
exporter.preprocessors = [describe_pictures]
