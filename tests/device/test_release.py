import json
import lzma
import subprocess
from hashlib import sha256

import pytest

from device import release
from tests.support import needs

CARD = b"a card" * 1000


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "oddsbox.img.xz").write_bytes(lzma.compress(CARD))
    (tmp_path / "oddsbox-1.2.3-py3-none-any.whl").write_text("a wheel")
    return tmp_path


def test_imager_is_told_of_the_card_as_unpacked_and_every_file_has_a_checksum(folder):
    release.main(folder, "https://example.org/v1.2.3", "v1.2.3")
    (system,) = json.loads((folder / "imager.json").read_text())["os_list"]
    assert system["name"] == "Oddsbox 1.2.3"
    assert system["url"] == "https://example.org/v1.2.3/oddsbox.img.xz"
    assert (system["extract_size"], system["extract_sha256"]) == (6000, sha256(CARD).hexdigest())
    assert system["image_download_size"] == (folder / "oddsbox.img.xz").stat().st_size
    checked = subprocess.check_output([needs("sha256sum"), "-c", "SHA256SUMS"], cwd=folder)
    assert checked.count(b": OK\n") == 3


def test_a_tag_of_another_version_is_refused(folder):
    with pytest.raises(SystemExit, match=r"v1\.3\.0.*1\.2\.3"):
        release.main(folder, "https://example.org", "v1.3.0")
