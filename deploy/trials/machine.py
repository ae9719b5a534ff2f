"""A qemu machine with a screen, a keyboard and a USB speaker, and with no network.

Given a `mirror`, it also has a FAT partition, and a network cable that leads only to that host.

Run inside the machine, this file is the shell that `Machine.run` talks to.
"""

import json
import os
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, TextIO

_PATIENCE = 7300


class Machine:
    def __init__(self, root: Path, output: Path, mirror: str = "") -> None:
        self._root = root
        self._mirror = mirror
        self._output = output.absolute()

    def power_on(
        self,
        screen: tuple[int, int] = (800, 480),
        is_plugged_in: bool = True,
        has_network: bool = True,
    ) -> None:
        with tempfile.TemporaryDirectory() as sockets, open(self._output / "qemu.log", "a") as log:
            command = self._command(sockets, screen, is_plugged_in)
            self._qemu = subprocess.Popen(command, stderr=log)
            self._monitor, self._shell = (_connect(f"{sockets}/{n}") for n in ("qmp", "shell"))
        self._tell_qemu("qmp_capabilities")
        if not has_network:
            self.plug_in_network(False)
        self.wait_for_boot()

    def _command(self, sockets: str, screen: tuple[int, int], is_plugged_in: bool) -> list[str]:
        kernel, initrd = (max(self._root.glob(f"boot/{n}-*")) for n in ("vmlinuz", "initrd.img"))
        options = f"""
            -machine q35 -cpu Nehalem -m 2048 -smp 2 -nic none -display none
            -device virtio-serial -device virtserialport,chardev=shell
            -vga none -device VGA,vgamem_mb=256,xres={screen[0]},yres={screen[1]} -device qemu-xhci
            -audiodev none,id=room -device usb-audio,id=speaker,audiodev=room
            -qmp unix:{sockets}/qmp,server=on,wait=off
            -chardev socket,id=shell,path={sockets}/shell,server=on,wait=off
        """
        boot = "root=/dev/vda rw quiet net.ifnames=0 consoleblank=30 mitigations=off"
        to_mirror = f"tcp:10.0.2.100:80-cmd:busybox nc {self._mirror} 80"
        for_first_boot = [
            *("-drive", f"file={self._output}/boot.img,format=raw,if=virtio"),
            *("-netdev", f"user,id=cable,restrict=on,guestfwd={to_mirror}"),
            *("-device", "virtio-net,netdev=cable"),
        ]
        return [
            *("qemu-system-x86_64", *options.split()),
            *("-kernel", str(kernel), "-initrd", str(initrd)),
            *("-append", boot if is_plugged_in else f"{boot} video=Virtual-1:d"),
            # A cut kills only qemu, so this machine's own disk need not be synced.
            *("-drive", f"file={self._output}/card.img,format=raw,if=virtio,cache=unsafe"),
            *(for_first_boot if self._mirror else ()),
        ]

    def plug_in_network(self, is_in: bool) -> None:
        self._tell_qemu("set_link", name="cable", up=is_in)

    def wait_for_boot(self) -> None:
        while json.loads(self._shell.readline()) != "booted":
            pass

    def wait_for_power_off(self) -> None:
        self._qemu.wait(_PATIENCE)

    def cut_power(self) -> None:
        self._qemu.kill()
        self._qemu.wait()

    def run(self, script: str, status: int = 0) -> str:
        print(json.dumps(script), file=self._shell, flush=True)
        ended, said = json.loads(self._shell.readline())
        assert ended == status, f"{script}\nended with {ended}:\n{said}"
        return str(said).strip()

    def press(self, *keys: str) -> None:
        for chord in keys:
            self._tell_qemu(
                "send-key", keys=[{"type": "qcode", "data": key} for key in chord.split("+")]
            )
            time.sleep(3)

    def screenshot(self, name: str) -> bytes:
        path = self._output / f"{name}.png"
        self._tell_qemu("screendump", filename=str(path), format="png")
        return path.read_bytes()

    def plug_in_stick(self, *options: str) -> None:
        """A 64 MB stick, which keeps what it held. `options` are qemu's, for its drive."""
        image = self._output / "stick.img"
        image.touch()
        os.truncate(image, 64 * 2**20)
        drive = ",".join([f"if=none,id=flash,format=raw,file={image}", *options])
        self._tell_qemu("human-monitor-command", **{"command-line": f"drive_add 0 {drive}"})
        self.plug_in("stick", "usb-storage", drive="flash", removable=True)

    def plug_in(self, name: str, driver: str, **properties: Any) -> None:
        self._tell_qemu("device_add", id=name, driver=driver, **properties)

    def pull_out(self, name: str) -> None:
        self._tell_qemu("device_del", id=name)

    def _tell_qemu(self, command: str, **arguments: Any) -> None:
        print(json.dumps({"execute": command, "arguments": arguments}), file=self._monitor)
        self._monitor.flush()
        while "return" not in (answer := json.loads(self._monitor.readline())):
            assert "error" not in answer, answer


def _connect(path: str) -> TextIO:
    channel = socket.socket(socket.AF_UNIX)
    channel.settimeout(_PATIENCE)
    for _ in range(300):
        if channel.connect_ex(path) == 0:
            return channel.makefile("rw")
        time.sleep(0.1)
    raise TimeoutError("qemu did not start; see qemu.log")


def _serve() -> None:
    while not (ports := list(Path("/dev").glob("vport*"))):
        time.sleep(0.5)
    with ports[0].open("r+b", buffering=0) as port:
        port.write(b'"booted"\n')
        for line in port:
            done = subprocess.run(
                ["bash", "-ec", json.loads(line)],
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            port.write(json.dumps([done.returncode, done.stdout[-8000:]]).encode() + b"\n")


if __name__ == "__main__":
    _serve()
