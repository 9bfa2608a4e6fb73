"""Every device tree on the card, read as the kernel would. Only two can be booted here."""

from collections import defaultdict

import pytest

from tests.boot.cards import tool

USB_DEVICES = ("bcm2837-rpi-zero-2-w", "bcm2837-rpi-3-a-plus", "bcm2711-rpi-4-b", "bcm2711-rpi-400")
MODELS = (*USB_DEVICES, "bcm2837-rpi-3-b", "bcm2837-rpi-3-b-plus")
BUSES = {
    "/soc/i2c@7e804000": {2, 3},
    "/soc/spi@7e204000": {7, 8, 9, 10, 11},
    "/soc/serial@7e201000": {14, 15},
}


class Tree:
    def __init__(self, path):
        self.nodes, names = {}, []
        for line in map(str.strip, tool("dtc", "-q", "-O", "dts", path).splitlines()):
            if line.endswith("{"):
                names.append(line.removesuffix(" {").strip("/"))
                self.nodes["/".join(names)] = {}
            elif line == "};":
                names.pop()
            elif line and names:
                key, _, value = line.removesuffix(";").partition(" = ")
                self.nodes["/".join(names)][key] = value.strip('"<>')

    def is_on(self, path):
        above = (node for name, node in self.nodes.items() if f"{path}/".startswith(f"{name}/"))
        return all(node.get("status", "okay") == "okay" for node in above)

    def pins_of(self, group):
        """A group has numbers, or names such as gpio14, or else groups of its own."""
        pins = set()
        for name, node in self.nodes.items():
            if f"{name}/".startswith(f"{group}/"):
                pins |= {int(pin, 16) for pin in node.get("brcm,pins", "").split()}
                named = (
                    node.get("pins", "").replace("gpio", " ").replace("\\0", "").replace('", "', "")
                )
                pins |= set(map(int, named.split()))
        return pins

    def owners(self):
        groups = {node["phandle"]: name for name, node in self.nodes.items() if "phandle" in node}
        owners = defaultdict(set)
        for name, node in self.nodes.items():
            for handle in node.get("pinctrl-0", "").split() if self.is_on(name) else ():
                for pin in self.pins_of(groups[handle]):
                    owners[pin].add(name)
        return owners


def test_these_are_all_the_trees(shipped):
    assert {name for name in shipped.names() if name.endswith(".dtb")} == {
        f"{m}.dtb" for m in MODELS
    }


@pytest.mark.parametrize("model", MODELS)
def test_each_bus_is_on_and_no_pin_has_two_owners(shipped, model, tmp_path):
    tree = Tree(shipped.take(f"{model}.dtb", tmp_path / "tree"))
    owners = tree.owners()
    assert {pin: names for pin, names in owners.items() if len(names) > 1} == {}
    on_the_header = {pin: names for pin, names in owners.items() if 2 <= pin <= 27}
    assert on_the_header == {pin: {bus} for bus, pins in BUSES.items() for pin in pins}
    assert tree.nodes["/aliases"]["i2c1"] == "/soc/i2c@7e804000"
    assert tree.nodes["/aliases"]["serial0"] == "/soc/serial@7e201000"
    usb = "/soc/usb@7e980000"
    assert tree.is_on(usb)
    assert (tree.nodes[usb]["dr_mode"] in ("otg", "peripheral")) == (model in USB_DEVICES)
