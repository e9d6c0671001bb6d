"""A picture replaces the file that was named, whole or not at all."""

import errno
import stat
import sys
from pathlib import Path

import pytest

from letterbase.cli.pictures import picture
from letterbase.query import WriteError


def test_a_failed_write_leaves_the_old_picture(tmp_path, monkeypatch):
    def fill_the_disk(file, data, write=Path.write_bytes):
        write(file, data[:10])
        raise OSError(errno.ENOSPC, "No space left on device")

    (file := tmp_path / "old.svg").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(WriteError, match="No space"), picture(str(file), (1, 1)):
        pass
    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == {"old.svg": "old"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_a_link_and_the_files_mode_stay(tmp_path):
    (file := tmp_path / "old.svg").touch(mode=0o600)
    (link := tmp_path / "link.svg").symlink_to(file)
    with picture(str(link), (1, 1)):
        pass
    assert (link.is_symlink(), stat.S_IMODE(file.stat().st_mode)) == (True, 0o600)
    assert "<svg" in file.read_text()
