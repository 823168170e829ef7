"""The code blocks and links of README.md and the pages under docs/.

Comments above a block, which readers do not see, say how it is tested:

    <!-- not run: REASON -->    its conceptkit commands are only parsed, and its Python only compiled
    <!-- before: COMMAND -->    what the block takes for granted; repeatable
    <!-- first -->              it runs before the page's other blocks
    <!-- file: NAME -->         it is saved under that name
"""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
_NOTE = re.compile(r"<!--\s*(not run|before|first|file)\b:?\s*(.*?)\s*-->", re.DOTALL)


class Command(NamedTuple):
    words: list[str]
    #: As a closing comment such as `# exits with 3` states it.
    status: int


class Block(NamedTuple):
    page: Path
    line: int
    #: Empty for an indented block.
    language: str
    text: str
    notes: list[tuple[str, str]]

    @property
    def place(self):
        return f"{self.page.relative_to(ROOT)}:{self.line}"

    def noted(self, kind):
        return [value for name, value in self.notes if name == kind]


def _tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def blocks(page):
    notes = []
    for token in _tokens(page):
        if token.type in ("fence", "code_block"):
            yield Block(page, token.map[0] + 1, token.info.strip(), token.content, notes)
        notes = [*notes, *_NOTE.findall(token.content)] if token.type == "html_block" else []


def commands(text):
    for line in text.replace("\\\n", " ").splitlines():
        if words := shlex.split(line, comments=True):
            status = re.search(r"#.*exits with (\d+)", line)
            yield Command(words, int(status[1]) if status else 0)


def links(page):
    inline = (child for token in _tokens(page) for child in token.children or ())
    return [target for child in inline if (target := child.attrs.get("href") or child.attrs.get("src"))]


def anchors(page):
    """The headings' ids, as GitHub makes them."""
    tokens = _tokens(page)
    headings = (
        tokens[index + 1].content for index, token in enumerate(tokens) if token.type == "heading_open"
    )
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}
