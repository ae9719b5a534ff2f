import pytest

from duelstation.pages import app
from tests.pages.browser import Page, open_chromium
from tests.pages.phone import Site


@pytest.fixture
def site(start, monkeypatch):
    monkeypatch.setattr(app, "BEAT_SECONDS", 0.1)
    site = Site(start)
    yield site
    site.close()


@pytest.fixture(scope="module")
def chromium():
    with open_chromium() as chromium:
        yield chromium


@pytest.fixture
def page(site, chromium):
    page = Page(site, chromium)
    yield page
    page.close()
    assert page.faults() == []
