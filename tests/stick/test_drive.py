"""Finding and mounting the stick, against stand-ins for lsblk and udisksctl."""

import errno
import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from duelstation.errors import StorageError
from duelstation.stick.drive import open_stick


class Drives:
    def __init__(self, folder):
        self.folder, self.disks, self.asked, self.refusal = folder, [], [], ""

    def volume(self, name, size=10**9, fstype="vfat", mounted=None):
        (self.folder / name).touch()
        path = str(self.folder / name)
        return {"path": path, "size": size, "fstype": fstype, "mountpoints": [mounted]}

    def plug_in(self, name, *volumes, tran="usb", **own):
        disk = self.volume(name, **{"fstype": None} | own) | {"tran": tran}
        self.disks.append(disk | {"children": list(volumes)} if volumes else disk)

    def run(self, command, **_):
        if command[0] == "lsblk":
            return subprocess.CompletedProcess(command, 0, json.dumps({"blockdevices": self.disks}))
        verb, path = command[1], command[-1]
        self.asked.append(f"{verb} {path.split('/')[-1]}")
        for disk in self.disks:
            for volume in disk, *disk.get("children", []):
                if volume["path"] == path and not self.refusal:
                    volume["mountpoints"] = ["/media/STICK" if verb == "mount" else None]
        return subprocess.CompletedProcess(command, bool(self.refusal), "", self.refusal)


@pytest.fixture
def drives(tmp_path, monkeypatch):
    drives = Drives(tmp_path)
    drives.plug_in("mmcblk0", drives.volume("mmcblk0p1"), tran="mmc")
    monkeypatch.setattr(subprocess, "run", drives.run)
    monkeypatch.delenv("DUELSTATION_STICK", raising=False)
    return drives


def refusal(fault=None):
    with pytest.raises(StorageError) as raised, open_stick():
        raise fault or AssertionError("it opened")
    return str(raised.value)


def test_the_largest_volume_is_mounted_only_while_it_is_used(drives):
    drives.plug_in("sda", drives.volume("sda1", mounted="/boot/firmware"))
    drives.plug_in("sdb", size=0)
    drives.plug_in("sdc", drives.volume("sdc1", 200), drives.volume("sdc2", 9000, "exfat"))
    with open_stick() as top:
        assert (str(top), drives.asked) == ("/media/STICK", ["mount sdc2"])
    assert drives.asked == ["mount sdc2", "unmount sdc2"]


def test_a_stick_that_a_desktop_has_mounted_is_left_so(drives):
    drives.plug_in("sda", fstype="vfat", mounted="/media/jo/MY STICK")
    with open_stick() as top:
        assert str(top) == "/media/jo/MY STICK"
    assert drives.asked == []


def test_no_stick_a_blank_one_and_two_are_told_apart(drives):
    assert "No USB stick" in refusal()
    drives.plug_in("sda")
    assert "not formatted" in refusal()
    drives.plug_in("sdb", fstype="vfat")
    assert "2 USB sticks" in refusal()


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ("UDisks2.Error.NotAuthorizedCanObtain", "run the installer again"),
        ("unknown filesystem type", "The stick (apfs) cannot be opened"),
    ],
)
def test_a_refused_mount_names_its_cause(drives, said, words):
    drives.plug_in("sda", fstype="apfs")
    drives.refusal = said
    assert words in refusal()


def test_a_stick_that_is_pulled_out_is_not_called_read_only(drives, tmp_path):
    drives.plug_in("sda", fstype="vfat")
    assert "is read-only" in refusal(OSError(errno.EROFS, ""))
    with pytest.raises(StorageError, match="pulled out"), open_stick():
        (tmp_path / "sda").unlink()
        raise OSError(errno.EROFS, "")
    assert drives.asked[-1] == "unmount sda"


@pytest.mark.parametrize(
    ("system", "others", "stick"),
    [
        ("win32", ["C:/ NTFS rw,fixed", "D:/  removable"], "E:/ FAT32 rw,removable"),
        ("darwin", ["/ apfs ro", "/Volumes/Installer hfs ro"], "/Volumes/STICK msdos rw"),
    ],
)
def test_windows_and_a_mac_mount_the_stick_themselves(drives, monkeypatch, system, others, stick):
    def listed(all):
        columns = "mountpoint", "fstype", "opts"
        return [SimpleNamespace(**dict(zip(columns, row.split(" "), strict=True))) for row in rows]

    rows = list(others)
    monkeypatch.setattr(psutil, "disk_partitions", listed)
    monkeypatch.setattr(sys, "platform", system)
    assert "No USB stick" in refusal()
    rows.append(stick)
    with open_stick() as top:
        assert top == Path(stick.split()[0])
