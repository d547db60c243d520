"""Reading Redis's append-only files: what a crash can leave, and what it cannot."""

import hiredis
import pytest

from rommi.server.data import aof

WRITES = [
    [("SELECT", 0)],
    [("MULTI",), ("XADD", "log", "1-0", "e", b"\0\r\n*1\r\n"), ("DEL", "due"), ("EXEC",)],
    [("SET", "name", "")],
]
PARTS = [b"".join(map(hiredis.pack_command, write)) for write in WRITES]
WHOLE = b"".join(PARTS)
ENDS = [len(b"".join(PARTS[:count])) for count in range(len(PARTS) + 1)]


def valid_length(folder, contents):
    (path := folder / "appendonly.aof.1.incr.aof").write_bytes(contents)
    return aof.valid_length(path)


@pytest.mark.parametrize("zeros", [0, 100])
def test_a_write_may_break_off_at_any_byte(zeros):
    for write in PARTS:
        assert all(aof.is_unfinished_write(write[:cut] + bytes(zeros)) for cut in range(len(write)))


@pytest.mark.parametrize("zeros", [0, 100])
def test_only_whole_writes_are_valid(tmp_path, zeros):
    for cut in {*ENDS, *(end - 1 for end in ENDS[1:]), WHOLE.index(b"*1\r\n$4\r\nEXEC")}:
        length = valid_length(tmp_path, WHOLE[:cut] + bytes(zeros))

        assert length == max(end for end in ENDS if end <= cut)


@pytest.mark.parametrize("junk", [b"\0\0\0\0", b"junk", b":1\r\n", b"*1\r\n$-1\r\n"])
def test_junk_between_writes_is_no_crash(tmp_path, junk):
    contents = PARTS[0] + junk + PARTS[1]

    assert valid_length(tmp_path, contents) == ENDS[1]
    assert not aof.is_unfinished_write(contents[ENDS[1] :])
