"""Takes the manual's pages apart, so that tests can try what they show."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
_BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def section(name, heading):
    """The text from this heading to the next, of any level."""
    _, found, rest = page(name).partition(f"# {heading}\n")
    assert found, f"{name}.md has no heading {heading!r}"
    return rest.partition("\n##")[0]


def blocks(text, language):
    return [code for its_language, code in _BLOCK.findall(text) if its_language == language]


def prose(text):
    return _BLOCK.sub("", text)


def spans(text):
    """What stands between backticks, outside the code blocks."""
    return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", prose(text))]


def table(text):
    """The cells of each row below the header of the text's one table."""
    _header, _rule, *rows = (line for line in text.splitlines() if line.startswith("|"))
    return [[cell.strip() for cell in row.strip("|").split("|")] for row in rows]


def flags(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z0-9-]*", text))


def keys_in(value):
    """The keys of a JSON value, at any depth."""
    if isinstance(value, dict):
        return set(value) | keys_in(list(value.values()))
    if isinstance(value, list):
        return {key for item in value for key in keys_in(item)}
    return set()
