"""The manual points only at things that exist."""

import re

import pytest

from tests.manual.pages import PAGES, ROOT, page, prose, spans

each_page = pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)


def anchors(path):
    headings = re.findall(r"^#+ (.*)", prose(path.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_every_link_leads_somewhere(path):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        target = path.parent / file if file else path
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    for path in PAGES:
        assert path.name == "README.md" or f"({path.relative_to(ROOT).as_posix()})" in readme


@each_page
def test_every_source_file_that_is_named_exists(path):
    for name in spans(path.read_text("utf-8")):
        if re.fullmatch(r"\w+/[\w/]+\.(py|sh|toml|txt)", name) and "high_card" not in name:
            assert (ROOT / name).exists() or (ROOT / "duelstation" / name).exists(), name


def test_the_developers_page_names_every_layer_and_make_target():
    named = spans(page("developers"))
    for marker in (ROOT / "duelstation").glob("*/__init__.py"):
        assert f"{marker.parent.name}/" in named
    targets = re.search(r"^\.PHONY: (.*)", (ROOT / "Makefile").read_text(), re.MULTILINE)[1]
    shown = {span.split()[1] for span in named if span.startswith("make ")}
    assert shown == set(targets.split())
