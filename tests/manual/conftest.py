import cv2
import pytest

from tests.manual.pages import blocks, section


@pytest.fixture
def home(tmp_path, monkeypatch, fan):
    """A reader's folder, which holds the files that the examples name and is the current one."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DUELSTATION_DATA", str(tmp_path / "data"))
    (tmp_path / "players.csv").write_text(
        "name,pack,spoken\nAda,Uno,Ay da\nDoc Holow\nZoë\n", "utf-8"
    )
    (record,) = blocks(section("reference", "Records"), "text")
    (tmp_path / "duel.txt").write_text(record, "utf-8")
    cv2.imwrite("photo.jpg", fan("Ks Kh Kd 4c 4s"))
    (adventure,) = blocks(section("organiser", "An adventure"), "toml")
    (tmp_path / "gulch.toml").write_text(adventure, "utf-8")
    cv2.imwrite("foreman.jpg", fan(""))
    return tmp_path
