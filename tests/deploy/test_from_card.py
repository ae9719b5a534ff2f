"""The copy onto the card, with a stand-in installer. deploy/trials/card.sh boots the real one."""

import shutil
from types import SimpleNamespace

import from_card
import pytest

pytestmark = pytest.mark.skipif(not shutil.which("bash"), reason="this needs bash")


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = SimpleNamespace(card=tmp_path / "card", station=[], shown=[], now=0.0)
    pi.card.mkdir()
    pi.installed = tmp_path / "current"
    pi.report = lambda: (pi.card / from_card.REPORT_NAME).read_text()
    pi.install = f"touch {pi.installed}"

    def sleep(seconds):
        pi.now += seconds
        pi.shown.append(pi.screen.words)

    class Screen(from_card.Screen):
        def come_to_front(self):
            pi.screen = self

    monkeypatch.setattr(from_card, "CARD", pi.card)
    monkeypatch.setattr(from_card, "INSTALLED", pi.installed)
    monkeypatch.setattr(from_card, "UNDO_MARK", tmp_path / "mark")
    monkeypatch.setattr(from_card, "CONSOLE", tmp_path / "console")
    monkeypatch.setattr(from_card, "Screen", Screen)
    monkeypatch.setattr(from_card, "station", pi.station.append)
    monkeypatch.setattr(from_card, "time", SimpleNamespace(sleep=sleep, monotonic=lambda: pi.now))
    monkeypatch.setattr(from_card.os, "sync", lambda: None)
    from_card.CONSOLE.touch()
    return pi


def copy(pi, name, script):
    folder = pi.card / name
    for part in ("deploy", "duelstation"):
        (folder / part).mkdir(parents=True)
    for file in ("README.md", "pyproject.toml", "deploy/duelstation.service", "duelstation/._a.py"):
        (folder / file).touch()
    (folder / "deploy/install.sh").write_bytes(f"set -e\r\n{script}\r\n".encode())
    return folder


@pytest.mark.parametrize("name", ["duelstation-main", "Duel station (1)/duelstation-main"])
def test_a_folder_is_installed_once_whatever_computer_it_came_through(pi, name):
    copy(pi, name, f'[ -z "$(find "${{0%/*}}/.." -name "._*")" ]; {pi.install}')
    copy(pi, ".Trashes/old", "exit 1")
    from_card.main()
    assert pi.report() == "Duelstation is installed.\n"
    assert not (pi.card / name.partition("/")[0]).exists()
    from_card.main()
    assert pi.station == ["start"]


def test_a_first_install_waits_for_the_internet_for_as_long_as_it_takes(pi):
    tries = pi.card / "tries"
    copy(pi, "new", f"echo >>{tries}; [ $(wc -l <{tries}) = 25 ] || exit 75; {pi.install}")
    from_card.main()
    assert pi.now > from_card.UPGRADE_PATIENCE_SECONDS
    assert pi.shown[0].startswith("Waiting for the internet")
    assert "installed" in pi.report()


@pytest.mark.parametrize(
    ("script", "cause"),
    [("echo It broke.; exit 1", "It broke."), ("exit 75", "This version needs the internet.")],
)
def test_a_failed_upgrade_says_why_and_leaves_the_station_to_start_now_and_later(pi, script, cause):
    pi.installed.touch()
    copy(pi, "new", script)
    from_card.main()
    assert pi.report().startswith(cause) and pi.shown[-1].startswith(cause)
    assert pi.station[-1] == "start" and not from_card.copied_folders()


def test_a_failed_first_install_stays_on_the_screen_and_is_tried_again(pi):
    folder = copy(pi, "new", "echo 'The \x1b[2Jcard is full.'; exit 1")
    from_card.main()
    assert "The [2Jcard is full." in from_card.CONSOLE.read_text()
    assert from_card.copied_folders() == [folder] and pi.station == []


def test_half_a_folder_or_two_folders_are_refused(pi):
    (copy(pi, "one", pi.install) / "pyproject.toml").unlink()
    from_card.main()
    assert "lacks pyproject.toml" in pi.report()
    copy(pi, "two", pi.install)
    from_card.main()
    assert "has one and two" in pi.report() and not pi.installed.exists()


def test_the_wrong_system_is_told_to_write_the_card_again(pi):
    copy(pi, "new", "echo This is a desktop.; exit 78")
    from_card.main()
    assert pi.report().startswith("This is a desktop.\nWrite the card again.")


@pytest.mark.parametrize("names", [[], ["one", "two"]])
def test_once_the_station_may_have_been_used_a_cut_off_upgrade_is_never_undone(pi, names):
    pi.installed.touch()
    from_card.UNDO_MARK.symlink_to("/nowhere")
    for name in names:
        copy(pi, name, "")
    from_card.main()
    assert not from_card.UNDO_MARK.is_symlink() and pi.station[-1] == "start"
