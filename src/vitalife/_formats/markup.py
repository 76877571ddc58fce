"""Taking off what web pages, terminals and string literals put around a pattern."""

import re

from vitalife._formats import budget
from vitalife._formats.decoding import head_end, line_end, whole_lines

_FLAGS = re.IGNORECASE | re.MULTILINE
#: Blocks of code in forums, Markdown and HTML.
OPENING = rb"\[code[^\]\n]{0,40}\]|```[a-z]{0,20}(?=\s)|<pre[^>\n]{0,80}>(?:<code[^>\n]{0,80}>)?|<code>"
_CLOSING = rb"\[/code\]|```|</code>|</pre>"
#: The start of a line that is no comment.
NO_COMMENT = rb"^(?![ \t>]*+[#!])[^\n]*?"

_BREAK = rb"</?br[ /]{0,3}>|</(?:p|div|li|h[1-6]|title)>"
_TAG = (
    rb"</?(?:!doctype|html|head|meta|title|body|h[1-6]|p|div|span|font|tt|b|i|ul|li|textarea)"
    rb"(?:\s[^<>]{0,400})?>"
)
_HTML = rb"(?:" + _BREAK + rb"|&nbsp;|&#x?[0-9a-f]{2,6};)"
# A comment may speak of HTML, so it proves nothing unless it is the only line.
_LINE_OF_HTML = rb"^(?![ \t>]*+(?:!|#[ a-z]))[^\n]*?" + _HTML
_ONLY_LINE_WITH_BREAKS = rb"(?=[^\n]*?<br)[^\n]*+\s*+\Z"
_TERMINAL_CODE = rb"\x1b\[[0-9;?]{0,40}[A-Za-z]"
_ESCAPED_HEADER = NO_COMMENT + rb"y ?= ?[0-9]++[^\n\\]{0,200}(?:\\/[^\n\\]{0,200}){0,9}(?:\\r)?\\n"
_SAMPLE = 1 << 16


def without_markup(text: bytes) -> bytes:
    head = text[:_SAMPLE]
    if b"\x1b[" in head and re.search(NO_COMMENT + _TERMINAL_CODE, head, re.MULTILINE):
        text = _replaced(_TERMINAL_CODE, b"", text)
    if b"\\n" in head and re.search(_ESCAPED_HEADER, head, _FLAGS):
        text = text.replace(b"\\r", b"").replace(b"\\n", b"\n").replace(b"\\/", b"/")
    return _text_of_html(text) if _is_html(head) else text


def _is_html(head: bytes) -> bool:
    last = max(head.rfind(b"<"), head.rfind(b"&"))
    return last >= 0 and bool(
        re.search(_LINE_OF_HTML, head[: line_end(head, last)], _FLAGS)
        or re.match(_ONLY_LINE_WITH_BREAKS, head, _FLAGS)
    )


def _text_of_html(text: bytes) -> bytes:
    from html import unescape

    text = _replaced(rb"(?:" + _BREAK + rb")[ \t]*+(?:</div>|</p>)?\n?", b"\n", text)
    parts = whole_lines(_replaced(_TAG, b"", text))
    return b"".join(
        unescape(part.decode(errors="replace")).replace("\u00a0", " ").encode() for _, part in parts
    )


def excerpt(text: bytes, start: int | None) -> bytes:
    """The text with blanks for a mail's quotation marks and for the post around a block of code.

    `start` is where the pattern's header stands, if it has one. Everything stays where it was, so that
    messages name the right line and column.
    """
    before = text[: head_end(text, b">[`<") if start is None else start]
    if b">" in before and re.search(rb"^[ \t]*+>", before, re.MULTILINE):
        text = _blanked(rb"(?m)^(?:[ \t]*+>)++", text)
    if not any(mark in before for mark in (b"[c", b"[C", b"`", b"<")):
        return text
    ends = [opening.end() for opening in re.finditer(NO_COMMENT + rb"(?:" + OPENING + rb")", before, _FLAGS)]
    if not ends:
        return text
    begin = ends[0] if start is None else ends[-1]
    closing = re.compile(_CLOSING, re.IGNORECASE).search(text, begin)
    if closing and start is not None and closing.start() < start:
        return text
    return _blanked(rb"[^\n]+", text[:begin]) + text[begin : closing.start() if closing else None]


def _blanked(pattern: bytes, text: bytes) -> bytes:
    return b"".join(
        re.sub(pattern, lambda match: b" " * len(match[0]), part) for _, part in whole_lines(text)
    )


def _replaced(pattern: bytes, replacement: bytes, text: bytes) -> bytes:
    parts = []
    for _, part in whole_lines(text):
        budget.require(3 * len(text) + 24 * len(part))
        parts.append(re.sub(pattern, replacement, part, flags=re.IGNORECASE))
    return b"".join(parts)
