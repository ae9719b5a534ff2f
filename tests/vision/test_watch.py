"""`duelstation watch`, on video files."""

import os
import subprocess
import sys

import cv2
import pytest

HAND = "Ks Kh Kd 4c 4s"


@pytest.fixture
def video(fan, tmp_path):
    """Three empty frames and then a hand."""

    def save(name, hand=HAND, codec="MJPG"):
        path = tmp_path / f"plain{os.path.splitext(name)[1]}"
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), 15, (960, 540))
        for cards in [""] * 3 + [hand] * 9:
            writer.write(fan(cards))
        writer.release()
        return path.rename(tmp_path / name)

    return save


def test_it_reports_the_lock_and_its_frame(cli, video):
    path = video("hand.avi")
    (result,) = cli("watch", "--json", path).objects
    frame = result.pop("frame")
    assert result.pop("ms") > 0 and 4 <= frame <= 6
    assert result == {
        "aside": [],
        "file": str(path),
        "cards": HAND.split(),
        "hand": "full_house",
        "damage": 8,
        "unsure": [],
        "hint": "",
    }
    assert (
        cli("watch", path).out
        == f"{path}: {HAND} - Full House, 8 damage (locked on frame {frame})\n"
    )


def test_with_no_lock_it_gives_the_last_hint(cli, video):
    ran = cli("watch", "--json", "--cards", 6, video("hand.avi"))
    (result,) = ran.objects
    assert [result[key] for key in ("cards", "hand", "frame", "unsure")] == [None, None, None, []]
    assert (ran.status, result["hint"]) == (0, "5 of 6 cards")
    assert "no lock by frame 11 (too many cards)" in cli("watch", "--cards", 4, video("a.avi")).out


def test_twins_need_decks_and_nine_cards_score_their_best_five(cli, video):
    twins = video("twins.avi", "Kh Kh 9h 6h 2c")
    assert cli("watch", "--json", twins).objects[0]["hint"] == "same card twice"
    assert cli("watch", "--json", "--decks", 2, twins).objects[0]["hand"] == "pair"
    nine = video("nine.avi", "2c 3d 4h 5s 6c 8d Jh Qs Ac")
    assert cli("watch", "--json", "--cards", 9, nine).objects[0]["hand"] == "straight"


def test_one_video_leaves_nothing_behind_for_the_next(cli, video):
    names = [("größe ♠ 100%d.AVI", "MJPG"), ("rtsp: a hand.mp4", "mp4v"), ("a.mkv", "MJPG")]
    names.append((os.fsdecode(b"caf\xe9.avi"), "MJPG"))
    paths = [video(name, codec=codec) for name, codec in names]
    assert [r["cards"] for r in cli("watch", "--json", *paths).objects] == [HAND.split()] * 4


def test_each_bad_video_gets_one_sentence_and_the_rest_are_watched(video, tmp_path):
    whole = video("whole.mp4", codec="mp4v").read_bytes()
    files = {
        "missing.avi": (None, "does not exist"),
        "empty.avi": (b"", "is empty"),
        "words.mp4": (b"hello", "is not a video"),
        "words.txt": (b"hello, and a good deal more\n" * 200, "is not a video"),
        "half.mp4": (whole[: len(whole) // 2], "is not a video"),
        "header.avi": (video("whole.avi").read_bytes()[:300], "is not a video"),
        ".": (None, "is a folder"),
    }
    for name, (content, _) in files.items():
        if content is not None:
            (tmp_path / name).write_bytes(content)
    # In a process of its own, because FFmpeg writes to the real standard error.
    command = [sys.executable, "-m", "duelstation", "watch", *files, "whole.mp4"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 1 and ran.stdout.startswith(f"whole.mp4: {HAND}")
    for (name, (_, cause)), line in zip(files.items(), ran.stderr.splitlines(), strict=True):
        assert line.startswith(name) and cause in line
