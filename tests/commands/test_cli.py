import pytest

from duelstation.cli import main

RECORD = "game huckster\nfighter Zoë 7\nfighter B 3\nfirst Zoë\n\nhand pair\nhit\n"


def test_score(cli):
    assert cli("score", "--json", "ks,KH", "k♦", "4c", "4s").objects == [
        {"cards": ["Ks", "Kh", "Kd", "4c", "4s"], "hand": "full_house", "damage": 8}
    ]
    assert cli("score", "10s Js Qs Ks Jk").out == "Ts Js Qs Ks Jk: Royal Flush, wins outright\n"
    assert cli("score", "--json", "Ts Js Qs Ks As").objects[0]["damage"] is None


def test_score_allows_twins_only_with_more_decks(cli):
    assert cli("score", "Kh", "Kh") == (1, "", "Kh appears 2 times, but one deck holds only 1.\n")
    assert cli("score", "--decks", 2, "--json", "Kh", "Kh").objects[0]["hand"] == "pair"


def test_score_reports_a_bad_line_and_goes_on(cli):
    ran = cli("score", "--json", stdin="As Ad\r\n\r\nAs Zz\r\n2♣\r\n".encode("utf-16"))
    assert [item.get("hand") for item in ran.objects] == ["pair", None, "high_card"]
    assert ran.status == 1
    assert ran.err.startswith("Line 3: 'Zz' is not a card") and ran.err.count("\n") == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_replay_reads_a_record_however_it_was_saved(cli, tmp_path, encoding, newline):
    (tmp_path / "r.txt").write_bytes(RECORD.replace("\n", newline).encode(encoding))
    last = cli("replay", "--json", tmp_path / "r.txt").objects[-1]
    assert (last["line"], last["counts"], last["winners"]) == (7, {"Zoë": 2, "B": 0}, ["Zoë"])


def test_replay_reads_standard_input_with_no_device_file(cli):
    ran = cli("replay", "--json", "-", stdin=RECORD.encode("utf-16"))
    assert ran.objects[-1]["winners"] == ["Zoë"]
    assert cli("replay", "-", stdin=b"\x89PNG\0\0").err == "Standard input is not a text file.\n"


@pytest.mark.parametrize("command", ["replay -", "roster import -"])
def test_a_closed_standard_input_gets_one_line(command, monkeypatch, capsys, tmp_path):
    monkeypatch.setattr("sys.stdin", None)
    assert main([*command.split(), "--data", str(tmp_path)]) == 1
    assert capsys.readouterr().err.count("\n") == 1


def test_replay_names_each_illegal_line_and_goes_on(cli, tmp_path):
    path = tmp_path / "r.txt"
    path.write_text(f"hit\n{RECORD}dodge\ngame huckster\nundo\ngame chess\nfighter A 5\n", "utf-8")
    ran = cli("replay", "--json", path)
    assert [item["line"] for item in ran.objects if "error" in item] == [1, 9, 11, 12, 13]
    assert ran.status == 1
    assert (
        ran.err.splitlines()[1]
        == f"{path}, line 9: The fight is over; only `undo` or `void` can follow."
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read"),
        (b"", "no actions"),
        (b"\x89PNG\0\0", "not a text file"),
        (RECORD.encode("utf-16-le"), "not a text file"),
    ],
)
def test_replay_refuses_what_is_not_a_record(cli, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "r.txt").write_bytes(content)
    ran = cli("replay", tmp_path / "r.txt")
    assert ran.status == 1 and cause in ran.err and "r.txt" in ran.err


@pytest.mark.parametrize(
    "args",
    [
        "score --decks 0 As",
        "simulate chess",
        "simulate huckster --hit-rate nan",
        "dance",
        "--size big",
    ],
)
def test_a_bad_option_gets_one_line(cli, args):
    ran = cli(*args.split())
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
