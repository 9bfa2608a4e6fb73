"""QEMU's Pi 3, for the panel's bus, and its `virt`, for the buttons. Neither has a network."""

import json
import os
import re
import socket
import subprocess
import time
from base64 import b64encode
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from oddsbox.boards import Button, PanelWiring
from oddsbox.sim.chips import VirtualPanel
from oddsbox.ui.controller import GUARD_MS
from tests.boot.cards import STOCK, Card, tool
from tests.device.early import as_on_an_ssd1306, early_message
from tests.support import eventually

PATIENCE_S = 600
PINS = dict(zip(Button, (4, 5, 6, 7), strict=True))  # `virt` has only eight
ON_VIRT = (
    "[pins]\n"
    + "".join(f"{button} = {pin}\n" for button, pin in PINS.items())
    + '[serial]\nport = "/dev/serial0"\n[play]\ntumble_ms = 0\n'
)


class Line:
    """One of QEMU's sockets, and all that has come from it."""

    def __init__(self, path):
        self.text = ""
        self._socket = socket.socket(socket.AF_UNIX)
        eventually(lambda: self._socket.connect_ex(path) == 0)
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        try:
            while data := self._socket.recv(65536):
                self.text += data.decode(errors="replace").replace("\r", "")
        except ConnectionResetError:
            pass

    def ask(self, line, answer, seconds=PATIENCE_S):
        start = len(self.text)
        self._socket.sendall(f"{line}\n".encode())
        try:
            return eventually(lambda: re.search(answer, self.text[start:], re.DOTALL), seconds)
        except AssertionError:
            raise AssertionError(f"no answer to {line}:\n{self.text[-3000:]}") from None

    def close(self):
        self._reader.join()
        self._socket.close()


class Emulator:
    """Stands in for the Pi's firmware too, which would load these three files."""

    def __init__(self, disk, kernel, initramfs, cmdline):
        self._scratch = TemporaryDirectory()
        self._folder = self._scratch.name
        self._lines = []
        self._asked = count()
        self._boot = ["-kernel", kernel, "-initrd", initramfs, "-append", cmdline]
        self.disk = disk

    def _start(self, *words):
        quiet = "-nic", "none", "-display", "none", "-no-reboot"
        self.began = time.monotonic()
        command = ["qemu-system-aarch64", *quiet, *self._boot, *words]
        self._process = subprocess.Popen(list(map(str, command)), stdin=subprocess.DEVNULL)

    def _socket(self, name):
        return f"unix:{self._folder}/{name},server=on,wait=off"

    def _connect(self, name):
        self._lines.append(line := Line(f"{self._folder}/{name}"))
        return line

    def sh(self, command, seconds=PATIENCE_S):
        """Run a command as root, in a shell that only the kernel's command line can ask for."""
        if not (number := next(self._asked)):
            eventually(lambda: re.search(r"# $", self.console.text), PATIENCE_S)
            self.console.ask(
                "stty -echo cols 999; export TERM=dumb SYSTEMD_PAGER=; echo $((6*7))", "42"
            )
        line = f"echo '<<'{number}; {command}; echo $?'>>'{number}"
        found = self.console.ask(line, rf"<<{number}\n(.*?)(\d+)>>{number}\n", seconds)
        assert found[2] == "0", f"{command}:\n{found[1]}"
        return found[1].strip()

    def write(self, path, text):
        self.sh(f"echo {b64encode(text.encode()).decode()} | base64 -d >{path}")

    def settle(self):
        """Wait for the end of the boot, and insist that nothing in it failed."""
        self.sh("until systemctl is-active -q multi-user.target; do sleep 2; done")
        assert self.sh("systemctl is-system-running --wait || systemctl --failed") == "running"

    def processor_seconds(self):
        """What the emulator has used so far, which a busy computer changes less than the time."""
        fields = Path(f"/proc/{self._process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def wait_until_off(self):
        """A restart ends the emulator too."""
        self._process.wait(PATIENCE_S)

    def pull_the_plug(self):
        self._process.kill()
        self._process.wait()
        while self._lines:
            self._lines.pop().close()
        self._scratch.cleanup()


class Pi3(Emulator):
    UNEMULATED = "module_blacklist=vc4,dwc2,vchiq"

    def __init__(self, disk, kernel, initramfs, cmdline, tree, *, shell=False, chip="ssd1306"):
        debug = " systemd.debug_shell=ttyAMA0" if shell else ""
        cmdline = f"{cmdline} {self.UNEMULATED}{debug}"
        super().__init__(disk, kernel, initramfs, cmdline)
        self.panel = VirtualPanel(PanelWiring(chip=chip))
        self._trace = open(f"{self._folder}/trace", "a+")  # noqa: PTH123, SIM115
        self._unread, self._transfer = "", []
        self._start(
            # With a thread each, the cores that wait for the kernel stall it for half a minute.
            *("-accel", "tcg,thread=single"),
            *("-M", "raspi3b", "-dtb", tree),
            *(("-drive", f"if=sd,format=raw,file={disk}") if disk else ()),
            *("-serial", self._socket("console")),
            # An EEPROM acknowledges the panel's address, and the trace has what it was sent.
            *("-device", "at24c-eeprom,bus=i2c-bus.1,address=0x3c,rom-size=256"),
            *("-trace", "i2c_send", "-trace", "i2c_event", "-D", self._trace.name),
        )
        self.console = self._connect("console")

    def frame(self):
        """What a panel on the bus would show by now."""
        *lines, self._unread = (self._unread + self._trace.read()).split("\n")
        for line in lines:
            if "i2c_send" in line:
                self._transfer.append(int(line.rpartition(":")[2], 16))
            elif "finish" in line and self._transfer:
                (control, *rest), self._transfer = self._transfer, []
                self.panel.data(rest) if control & 0x40 else self.panel.command(*rest)
        return self.panel.frame()

    def seconds_until(self, shown):
        while not shown(self.frame()):
            assert time.monotonic() - self.began < PATIENCE_S, self.console.text[-3000:]
            time.sleep(0.1)
        return time.monotonic() - self.began

    def wait_for_message(self, name):
        """One of those that the initramfs shows."""
        self.seconds_until(as_on_an_ssd1306(early_message(name)).__eq__)

    def pull_the_plug(self):
        self._trace.close()
        super().pull_the_plug()


class Virt(Emulator):
    def __init__(self, disk, kernel, initramfs, cmdline, *, log=None):
        cmdline += " console=tty1 systemd.debug_shell=ttyAMA1"
        super().__init__(disk, kernel, initramfs, cmdline)
        machine = ["-cpu", "cortex-a53", "-m", 512, "-smp", 2, "-accel", "tcg"]
        tree = f"{self._folder}/tree"
        ports = ["-serial", "null"] * 2
        tool("qemu-system-aarch64", "-M", f"virt,dumpdtb={tree}", "-nic", "none", *machine, *ports)
        tool("fdtput", "--remove", tree, "/gpio-keys")
        makes = "arm,pl061", "arm,primecell", "test,bcm2835-gpio"
        tool("fdtput", "--type", "s", tree, "/pl061@9030000", "compatible", *makes)
        drive = {"driver": "file", "filename": str(disk)}
        if log:
            logging = {
                "log": {"driver": "file", "filename": str(log)},
                "log-super-update-interval": 1,
            }
            drive = {"driver": "blklogwrites", "file": drive, **logging}
        self._start(
            *("-M", "virt", *machine, "-dtb", tree),
            *("-blockdev", json.dumps(drive | {"node-name": "card"})),
            *("-device", "virtio-blk-pci,drive=card", "-device", "virtio-rng-pci"),
            *("-serial", self._socket("serial"), "-serial", self._socket("console")),
            *("-monitor", self._socket("monitor"), "-qtest", self._socket("pins")),
            *("-qtest-log", "none", "-trace", "pl061_set_output", "-D", f"{self._folder}/outputs"),
        )
        self.serial, self.console = self._connect("serial"), self._connect("console")
        found = self._connect("monitor").ask("info qom-tree", r"/(device\[\d+\]) \(pl061\)")
        self._gpio, self._pins = f"/machine/unattached/{found[1]}", self._connect("pins")
        for button in Button:
            self._drive(button, down=False)

    def _drive(self, button, *, down):
        self._pins.ask(
            f"set_irq_in {self._gpio} unnamed-gpio-in {PINS[button]} {int(not down)}", "OK"
        )

    def tap(self, *buttons, seconds=0.12, rest=0.35):
        for button in map(Button, buttons):
            self._drive(button, down=True)
            time.sleep(seconds)
            self._drive(button, down=False)
            time.sleep(rest)

    def hold(self, button):
        self.tap(button, seconds=1.2)

    def levels(self, pin):
        """Each level that an output has changed to."""
        trace = Path(self._folder, "outputs").read_text()
        return list(map(int, re.findall(rf"setting output {pin} to (\d)", trace)))

    def events(self, kind=None):
        """The whole lines that have come out of the serial port."""
        lines = [line for line in self.serial.text.split("\n")[:-1] if line.startswith("{")]
        return [event for event in map(json.loads, lines) if kind in (None, event["type"])]

    def wait_until_ready(self):
        self.sh("until systemctl is-active -q oddsbox; do sleep 1; done")

    def roll(self, seen=None):
        before = len(self.events("roll"))
        self.tap("roll", rest=0)
        roll = eventually(lambda: self.events("roll")[before:], 60)[0]
        if seen:
            seen(roll)
        time.sleep(2 * GUARD_MS / 1000)
        return roll


def boot_files(card: Card, folder):
    """The kernel and the initramfs that a card's config.txt names, and its command line."""
    config = card.read("config.txt")
    kernel, initramfs = (
        card.take(re.search(rf"^{key}[= ](\S+)", config, re.MULTILINE)[1], folder / key)
        for key in ("kernel", "initramfs")
    )
    return kernel, initramfs, card.read("cmdline.txt").strip()


def stock_files(root, more=""):
    return STOCK / "kernel", STOCK / "initramfs", f"root={root} rootwait ro quiet {more}"
