"""wpa_supplicant's settings. Names and passwords go as hex, so nothing in them needs quoting."""

import secrets
from hashlib import pbkdf2_hmac

from oddsbox.ui.web_link import Hotspot

_LETTERS = "abcdefhijkmnprstuvxyz2345678"  # none that looks like another, or is wide, on the panel
_PASSWORD_LETTERS = 10
_KEY_BYTES = 32
_CHANNEL_6_MHZ = 2437  # allowed in every country


def new_hotspot() -> Hotspot:
    password = "".join(secrets.choice(_LETTERS) for _ in range(_PASSWORD_LETTERS))
    return Hotspot(f"Oddsbox-{secrets.randbelow(900) + 100}", password)


def joining(name: str, password: str, country: str) -> str:
    security = _password_lines(name, password) if password else ["key_mgmt=NONE"]
    return _network(name, country, "scan_ssid=1", *security)


def hosting(hotspot: Hotspot, country: str) -> str:
    access_point = ("mode=2", f"frequency={_CHANNEL_6_MHZ}", "wps_disabled=1")
    wpa2_only = ("proto=RSN", "pairwise=CCMP", "group=CCMP")
    password = _password_lines(hotspot.name, hotspot.password)
    return _network(hotspot.name, country, *access_point, *wpa2_only, *password)


def _password_lines(name: str, password: str) -> list[str]:
    return ["key_mgmt=WPA-PSK", f"psk={_key(name, password).hex()}"]


def _key(name: str, password: str) -> bytes:
    """As WPA defines it. No password is as long as the key itself is in hex."""
    if len(password) == 2 * _KEY_BYTES:
        return bytes.fromhex(password)
    return pbkdf2_hmac("sha1", password.encode(), name.encode(), 4096, _KEY_BYTES)


def _network(name: str, country: str, *lines: str) -> str:
    region = [f"country={country.upper()}"] if country else []
    return "\n".join([*region, "network={", f"ssid={name.encode().hex()}", *lines, "}", ""])
