"""A page's HTML, however its template is laid out."""

import re


def markup_of(page):
    """On one line, with no space inside or beside a tag's brackets."""
    return re.sub(r" ?([<>]) ?", r"\1", " ".join(page.text.split()))
