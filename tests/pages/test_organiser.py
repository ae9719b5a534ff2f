"""The organiser's commands, lists and downloads."""

import random

import pytest

from duelstation.evening import KINDS, Player, bracket, export
from duelstation.pages import desk, lists
from duelstation.pages.commands import COMMANDS
from tests.evening.sign_up.test_forms import EXPORTS, NAMES, SHEETS
from tests.station.test_bad_disk import refusing_writes


@pytest.fixture
def phone(site):
    return site.organiser()


def names(reply):
    return [row["name"] for row in reply.json["rows"]]


def queue(site):
    return [challenge.title for challenge in site.evening.queue.waiting]


def test_players_are_added_edited_and_removed(site, phone):
    phone.command("save-player", name="Doc", specialties="Shootin', Ridin'", skill="expert")
    phone.command("save-player", name="Maud")
    assert site.evening.roster.find("doc") == Player(
        "Doc", ("Shootin'", "Ridin'"), None, None, "expert"
    )
    assert phone.command("save-player", name="DOC").error == "Doc is already on the roster."
    assert "already on" in phone.command("save-player", name="Doc", was="Maud").error
    assert "1 to 416" in phone.command("save-player", name="Doc", was="Doc", deck="0").error
    phone.command("save-player", name="Doc Hollow", was="Doc", deck="40", specialties="")
    phone.command("remove-player", name="Maud")
    assert site.evening.roster.players == (Player("Doc Hollow", deck=40, skill="expert"),)
    assert "Nobody on the roster" in phone.command("save-player", name="Maud", was="Maud").error


def test_an_upload_reports_what_the_reader_says(site, phone):
    sheet = "Players\nName;Skill\nZoë;expert\nDoc;\n".encode("utf-16")
    reply = phone.post("upload?name=us.csv", data=sheet).json
    assert reply["message"] == "2 added, 0 updated, 0 unchanged, from us.csv. Added: Zoë and Doc."
    assert "above the headings" in reply["notes"][0]
    assert "2 unchanged" in phone.post("upload", data=sheet).json["message"]
    error = phone.post("upload?name=us.csv", data=b"name,talent\nMaud,wild\n,tough\n").error
    assert error.startswith("us.csv, row 3: The name is missing")
    assert names(phone.get("list/roster")) == ["Doc", "Zoë"]


def test_every_export_of_a_form_is_previewed_and_then_imported(site, phone):
    for name in EXPORTS:
        sheet = (SHEETS / name).read_bytes()
        preview = phone.post("preview", data=sheet).json
        assert [player["name"] for player in preview["players"]] == NAMES, name
        assert preview["layout"]["taken"]["name"] and not site.evening.roster.players
        assert phone.post("upload", data=sheet).json["message"].startswith("3 added")
        site.evening.roster.remove(NAMES)


def test_the_odder_exports_by_upload(site, phone):
    def upload(name):
        site.evening.roster.remove([player.name for player in site.evening.roster.players])
        reply = phone.post("upload", data=(SHEETS / name).read_bytes()).json
        return reply, {player.name for player in site.evening.roster.players}

    assert upload("name-surname.csv")[1] == {"Ada Quill", "Ada Marsh", "Bram Teller"}
    assert upload("other-scripts.csv")[1] == {"שרה כהן", "ليلى حداد", "Ada 🃏 Quill"}
    reply, names = upload("gforms-resubmitted.csv")
    assert names == set(NAMES) and "row 5 stands" in reply["notes"][-1]
    reply, names = upload("mac-roman.csv")
    assert not names and "CSV UTF-8" in reply["error"]


def test_an_ambiguous_upload_changes_nothing_until_a_column_is_chosen(site, phone):
    sheet = (SHEETS / "gforms-player-character.csv").read_bytes()
    assert "Are the players' names in" in phone.post("upload", data=sheet).error
    assert "FIELD=HEADING" in phone.post("upload?column=name", data=sheet).error
    assert not site.evening.roster.players
    phone.post("upload?column=name=3&column=specialties=", data=sheet)
    assert site.evening.roster.players[0] == Player("Doc Ada")


def test_a_full_roster_is_paged_and_searched(site, phone):
    site.enrol("Zoë", *(f"Player {number:04}" for number in range(4999)))
    last = phone.get("list/roster", page=999)
    assert (last.json["page"], last.json["pages"], last.json["total"]) == (199, 200, 5000)
    assert len(names(last)) == lists.PAGE and names(last)[-1] == "Zoë"
    assert names(phone.get("list/roster", search=" ZOE")) == ["Zoë"]
    assert len(names(phone.get("list/roster", size=5000))) == 128


def test_each_socket_is_sent_its_own_parts(site, phone):
    desk = phone.watch("/organiser/live")
    for watch, parts in (desk, {"queue", "showdown"}), (phone.live, {"remote"}):
        wanted = {"stamp", "stuck", "station", *parts}
        site.until(lambda watch=watch, wanted=wanted: set(watch.parts) == wanted)


def test_an_unknown_name_is_answered_with_the_known_ones(site, phone):
    replies = {
        "save-player": phone.command("dance"),
        "press": phone.tap("dance"),
        "roster": phone.get("list/dance"),
        "throws": phone.get("download/dance"),
    }
    for known, reply in replies.items():
        assert reply.status == 404 and known in reply.error


def test_a_removal_can_be_asked_about_without_being_made(site, phone):
    site.enrol("Doc", "Zoë")
    site.evening.queue.add("Doc", "Zoë")
    question = phone.get("list/removal", name="Doc").json["question"]
    assert question.startswith("Take Doc off the roster?") and "Doc v Zoë" in question
    assert names(phone.get("list/roster")) == ["Doc", "Zoë"] and queue(site) == ["Doc v Zoë"]


def test_looking_things_up_spoils_no_tap(site, phone):
    tap = phone.aim(button="HIT")
    phone.get("list/games")
    assert phone.post("remote/press", tap).status == 200


def test_the_queue_is_filled_reordered_and_emptied(site, phone):
    site.enrol("Doc", "Zoë")
    reply = phone.command("add-challenge", left="doc", right="Stranger")
    assert reply.json["message"] == "Doc v Stranger is in the queue. Stranger is not on the roster."
    phone.command("add-challenge", left="Zoë", right="Doc")
    assert "two different" in phone.command("add-challenge", left="Doc", right="DOC").error
    first, second = (challenge.id for challenge in site.evening.queue.waiting)
    phone.command("move-challenge", challenge=second, place=0)
    assert queue(site) == ["Zoë v Doc", "Doc v Stranger"]
    assert [phone.command("withdraw", challenge=first).status for _ in range(2)] == [200, 400]
    walkover = {"challenge": second, "winner": "Doc"}
    assert [phone.command("walk-over", **walkover).status for _ in range(2)] == [200, 400]
    assert queue(site) == [] and names(phone.get("list/standings")) == ["Doc", "Zoë"]


def test_a_command_sent_twice_is_done_once_and_a_late_one_never(site, phone):
    challenge = {"id": "one", "stamp": phone.stamp(), "left": "Doc", "right": "Zoë"}
    assert [phone.post("do/add-challenge", challenge).status for _ in range(2)] == [200, 200]
    site.driver.now += desk.COMMAND_SECONDS + 1
    assert "too late" in phone.post("do/add-challenge", challenge | {"id": "two"}).error
    challenge["stamp"] = phone.stamp()
    site.restart()
    assert "too late" in phone.post("do/add-challenge", challenge).error
    assert queue(site) == ["Doc v Zoë"]


def test_a_showdown_is_shuffled_and_only_the_one_seen_is_ended(site, phone):
    entrants = [f"{number:03}{'é' * 97}" for number in range(128)]
    watch = phone.watch("/organiser/live")
    assert [phone.command("draw-showdown", names=entrants).status for _ in range(2)] == [200, 400]
    bouts, unshuffled = (
        site.evening.queue.showdown.rounds[0],
        bracket("", entrants, lambda *_: None),
    )
    assert sorted(name for bout in bouts for name in (bout.left, bout.right)) == entrants
    assert [bout.left for bout in bouts] != [bout.left for bout in unshuffled.rounds[0]]
    seen = site.until(lambda: watch.parts.get("showdown"))["id"]
    assert phone.command("end-showdown", showdown=seen).status == 200
    phone.command("draw-showdown", names=["Doc", "Zoë"])
    assert "already been ended" in phone.command("end-showdown", showdown=seen).error
    assert len(queue(site)) == 1


def test_a_past_showdown_is_listed_with_its_bouts(site, phone):
    site.evening.queue.draw_showdown(["Ada", "Bob"])
    site.play("Ada", "Bob")
    (showdown,) = phone.get("list/showdowns").json["rows"]
    (final,) = showdown["bouts"]
    assert "Ada" in showdown["verdict"] and sorted(final["sides"]) == ["Ada", "Bob"]


def test_house_rules_are_set_and_sent_back(site, phone):
    phone.command("set-rule", name="jokers", value="wild")
    phone.command("set-rule", name="damage", value="1,2,3,4,5,6,7,8,9,20")
    assert "off or wild" in phone.command("set-rule", name="jokers", value="tame").error
    assert "not a house rule" in phone.command("set-rule", name="web.port", value="1").error
    rules = site.session.settings.house_rules
    assert rules.has("jokers") and rules.damage[-1] == 20
    site.until(lambda: phone.live.parts["station"]["damage"][-1]["value"] == 20)
    assert phone.live.parts["station"]["rules"][0]["value"] == "wild"


def test_a_past_game_is_read_voided_restored_and_given_to_others(site, phone):
    game = site.play("Doc", "Zoë")
    told = phone.get("list/game", game=game).json
    assert "Doc, Royal Flush: hit" in told["log"][-1]["words"]
    assert (told["fighters"], told["can_void"], told["can_restore"]) == (["Doc", "Zoë"], 1, 0)
    assert [phone.command("void", game=game).status for _ in range(2)] == [200, 400]
    assert phone.get("list/game", game=game).json["can_restore"]
    assert [phone.command("restore", game=game).status for _ in range(2)] == [200, 400]
    phone.command("credit", game=game, names=["Maud", "Doc"])
    (row,) = phone.get("list/games", search="maud").json["rows"]
    assert (row["title"], row["verdict"], row["is_corrected"]) == ("Maud v Doc", "Maud won", True)
    assert phone.get("list/games", search="zoe").json["rows"] == []


def test_a_new_evening_begins_once_and_keeps_the_old(site, phone):
    for _ in range(lists.PAGE + 1):
        site.play("Doc", "Zoë")
    assert phone.command("new-evening", after=1).status == 200
    site.play("Maud", "Ash")
    assert phone.command("new-evening", after=1).error == "It is already evening 2."
    totals = [phone.get("list/games", evening=one).json["total"] for one in ("1", "2", "all")]
    assert totals == [26, 1, 27]
    assert [row["number"] for row in phone.get("list/games", evening=1, page=1).json["rows"]] == [1]
    assert "no evening 3" in phone.get("list/games", evening=3).error


def test_every_export_can_be_downloaded(site, phone):
    site.play("=Doc", "Zoë")
    site.evening.begin_next()
    site.play("Maud", "Left")
    for kind in KINDS:
        for evening, number in (("1", 1), ("all", None)):
            reply = phone.get(f"download/{kind}", evening=evening)
            entries = site.evening.history.entries(number)
            assert reply.body == export(kind, entries, site.evening)
    disposition = phone.get("download/games").headers["Content-Disposition"]
    assert disposition == 'attachment; filename="duelstation-evening-2-games.csv"'
    assert phone.get("download/journal").status == 404


def test_nonsense_gets_a_sentence_and_never_a_fault(site, phone):
    chance, game = random.Random(5), site.play("Doc", "Zoë")
    values = [None, True, -1, 1, 1e99, "", "Doc", "\ud800", "a\0", "x" * 2000, [], [[]], {}, game]
    values += [["Doc", 1], ["Doc", "Maud"], "damage", "HIT", "²"]
    stamp = phone.stamp()
    fields = "name was left right challenge place winner names showdown value game after deck"
    for name in [*COMMANDS] * 8:
        body = {field: chance.choice(values) for field in fields.split()}
        reply = phone.post(f"do/{name}", body | {"id": str(chance.random()), "stamp": stamp})
        assert reply.status == 200 or (reply.status, reply.error[-1]) == (400, ".")
    for body in (b"", b"[]", b"\xff", b"[" * 100_000, b'{"id": 1}', b"9" * 9000):
        assert phone.post("do/void", data=body).status == 400
    for value in ("-1", "x", "\0", "9" * 99):
        assert phone.get("list/games", page=value).status == 400
        assert phone.post("remote/press", phone.aim(button="HIT", stamp=value)).status in (400, 409)
    assert len(site.session.modes) == 1


def test_a_change_that_takes_the_title_waits_for_a_yes(site, phone):
    site.evening.queue.draw_showdown(["Ada", "Bob"])
    void = {"id": "the same", "stamp": phone.stamp(), "game": site.play("Ada", "Bob")}
    effects = ["This takes the title from Ada, and the final must be fought again."]
    assert phone.post("do/void", void | {"preview": True}).json == {"effects": effects}
    refusal = phone.post("do/void", void)
    assert (refusal.status, refusal.json["effects"]) == (409, effects)
    assert site.evening.queue.showdown.champion == "Ada"
    for _ in range(2):
        assert phone.post("do/void", void | {"confirm": True}).json["effects"] == effects
    assert [row["words"] for row in phone.get("list/changes").json["rows"]] == [
        "Game 1 (Ada v Bob) is void."
    ]


def test_a_phone_is_told_if_its_change_is_not_on_the_disk(site, phone):
    with refusing_writes():
        assert "UNSAVED" in phone.command("save-player", name="Ada").json["message"]
