"""Scratch /proc, /sys and /dev trees that look like a Pi's."""

PI_ZERO = {0: "brcm,bcm2835-gpio"}
PI_4 = {0: "brcm,bcm2711-gpio\0brcm,bcm2835-gpio", 1: "raspberrypi,firmware-gpio"}


def pi_5(header):
    return {1: "brcm,brcmstb-gpio", 10: "brcm,brcmstb-gpio", header: "raspberrypi,rp1-gpio"}


def put(root, name, content=b""):
    path = root / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def with_chips(root, chips):
    for number, make in chips.items():
        put(root, f"sys/bus/gpio/devices/gpiochip{number}/of_node/compatible", make + "\0")
        put(root, f"dev/gpiochip{number}")
    return root
