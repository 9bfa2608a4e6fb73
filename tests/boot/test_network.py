"""The hotspot, the home Wi-Fi and SSH, between simulated radios inside `virt`."""

import json

from oddsbox.drivers import wifi
from oddsbox.ui.web_link import Hotspot
from tests.boot.emulators import ON_VIRT, Virt
from tests.boot.menus import choose
from tests.support import eventually

LISTEN = '[web]\nlisten = "0.0.0.0:8080"\n'
OTHER = "ip netns exec other"


def add_radios(box):
    """wlan0 is the box's. wlan1 is moved out of its sight, to be a phone or a router."""
    box.sh("modprobe mac80211_hwsim radios=2 && udevadm wait /sys/class/net/wlan1")
    box.sh("ip netns add other && iw phy phy1 set netns name other")


def other_radio(box, settings):
    box.write("/run/other.conf", settings)
    box.sh(f"{OTHER} wpa_supplicant -B -P /run/other.pid -i wlan1 -c /run/other.conf")


def fetch(box, address):
    return box.sh(f"{OTHER} busybox wget -qO- http://{address}:8080/")


def test_the_hotspot_serves_the_page_to_a_second_radio(card, firmware, power_on, tmp_path):
    card.set(ON_VIRT + LISTEN)
    twin, logins, ids = card.copy(tmp_path / "twin.img"), [], []
    for each in (card, twin, card):
        box = power_on(Virt, each.path, *firmware)
        box.settle()
        add_radios(box)
        assert box.sh("ss -Hltn | awk '{print $4}' | grep -v ^127").split() == ["0.0.0.0:8080"]
        assert box.sh("awk -F: '$2 !~ /^[*!]/' /etc/shadow") == ""
        assert "DOWN" in box.sh("ip -brief link show wlan0") or "ssid" not in box.sh("iw dev")
        choose(box, "Web page", "Start hotspot")
        box.sh("until systemctl is-active -q oddsbox-hotspot; do sleep 1; done", 120)
        logins.append(json.loads(box.sh("cat /run/oddsbox-hotspot/login.json; echo")))
        ids.append(box.sh("cat /etc/machine-id"))
    assert logins[0] == logins[2]
    assert logins[0]["password"] != logins[1]["password"]
    assert ids[0] != ids[1]

    joined = "/run/oddsbox-hotspot/joined"
    box.sh(f"until systemctl is-active -q oddsbox-joins; do sleep 1; done; test ! -e {joined}", 60)
    other_radio(box, wifi.joining(logins[0]["name"], logins[0]["password"], ""))
    box.sh(f"until runuser -u _oddsbox -- test -e {joined}; do sleep 1; done", 60)
    lease = box.sh(f"{OTHER} busybox udhcpc -i wlan1 -n -q -t 30 -s /bin/true 2>&1 | grep obtained")
    box.sh(f"{OTHER} ip address add {lease.split()[3]}/24 dev wlan1")
    assert "<title>Oddsbox" in fetch(box, "10.42.0.1")
    box.sh(f"while test -e {joined}; do sleep 1; done", 60)

    box.hold("ap")
    choose(box, "Web page", "Stop hotspot", hotspot=Hotspot(**logins[0]))
    box.sh("while systemctl is-active -q oddsbox-hotspot; do sleep 1; done", 60)


def test_the_settings_join_the_home_wifi_and_let_a_key_in(card, firmware, power_on, tmp_path):
    home = Hotspot('Café "Zwölf"', " two  spaces ")
    box = power_on(Virt, card.path, *firmware)
    box.sh("until [ -d /var/data/secrets ]; do sleep 1; done")
    key = box.sh("ssh-keygen -qt ed25519 -N '' -f /var/data/key && sync && cat /var/data/key.pub")
    power_on.pull_the_plug()
    login = f"[wifi]\nname = '{home.name}'\npassword = '{home.password}'\n[ssh]\nkey = '{key}'\n"
    card.set(ON_VIRT.replace("serial0", "ttyGS0") + LISTEN + login)

    box = power_on(Virt, card.path, *firmware)
    box.sh("until systemctl is-active -q oddsbox-settings; do sleep 1; done")
    add_radios(box)
    other_radio(box, wifi.hosting(home, ""))
    box.sh(f"{OTHER} ip address add 192.168.7.1/24 dev wlan1")
    box.write("/run/dhcp.conf", "interface wlan1\nstart 192.168.7.9\nend 192.168.7.9\n")
    box.sh(f"{OTHER} busybox udhcpd /run/dhcp.conf")
    eventually(lambda: "192.168.7.9" in box.sh("sleep 2; ip -4 address"), 180)
    assert "<title>Oddsbox" in fetch(box, "192.168.7.9")
    ssh = f"{OTHER} ssh -qo BatchMode=yes -o StrictHostKeyChecking=no root@192.168.7.9"
    assert box.sh(f"{ssh} -i /var/data/key -n hostname") == "oddsbox"
    box.sh(f"! {ssh} -n true")

    # The same boot has the USB serial port, which gets a simulated cable and computer.
    box.sh("modprobe dummy_hcd && modprobe cdc_acm && udevadm wait /dev/ttyACM0 /dev/ttyGS0")
    box.sh("stty -F /dev/ttyACM0 raw -echo; (cat /dev/ttyACM0 >/run/usb.log &)")
    box.tap("roll")
    box.sh('until grep -q \'"type":"roll"\' /run/usb.log; do sleep 1; done', 60)
