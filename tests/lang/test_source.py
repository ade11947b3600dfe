import codecs

import pytest

from simcore.errors import RingsideError
from simcore.lang.source import read_source

TEXT = "name: Zoë\n\nIF GAP < 1 THEN JAB\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "bot.cfos"


def refusal(path):
    with pytest.raises(RingsideError) as raised:
        read_source(path)
    return str(raised.value).replace(str(path), "FILE")


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_is_read_alike_and_saved_as_it_was(path, mark, end):
    data = mark + TEXT.replace("\n", end).encode()
    path.write_bytes(data)
    source = read_source(path)
    assert (source.text, source.encode()) == (TEXT, data)


def test_mixed_line_ends_are_saved_like_the_first(path):
    path.write_bytes(b"JAB\r\nCROSS\nHOOK\rKICK")
    assert read_source(path).encode() == b"JAB\r\nCROSS\r\nHOOK\r\nKICK"


def test_an_empty_file(path):
    path.touch()
    assert read_source(path).text == ""


@pytest.mark.parametrize(
    ("data", "place", "problem"),
    [
        ("JAB\r\n\r# Zoë".encode("cp1252"), "3:5", "line 3 is not UTF-8 text"),
        ("JAB\n# Zoë".encode()[:-1], "2:5", "line 2 is not UTF-8 text"),
        (
            TEXT.encode("utf-16"),
            "1:1",
            "line 1 is not UTF-8 text (the file is UTF-16, which some editors call Unicode)",
        ),
        (TEXT.encode("utf-16-le"), "1:2", "line 1 is not UTF-8 text (it holds a zero byte)"),
        (b"\x89PNG\r\n\x1a\n\0\0", "1:1", "line 1 is not UTF-8 text"),
        (b"JAB\n\0\0\0", "2:1", "line 2 is not UTF-8 text (it holds a zero byte)"),
    ],
)
def test_other_encodings_are_refused_by_line(path, data, place, problem):
    path.write_bytes(data)
    assert refusal(path) == f"FILE:{place}: error: {problem}; a bot must be saved as UTF-8"


def test_size(path):
    path.write_bytes(b"#" * 2**20)
    assert len(read_source(path).text) == 2**20
    path.write_bytes(b"#" * (2**20 + 1))
    assert refusal(path) == "FILE:1:1: error: the file is larger than 1 MB, the most that a bot may be"


def test_a_missing_file(path):
    assert refusal(path) == "cannot read FILE: no such file or directory"


def test_a_folder(path):
    path.mkdir()
    assert refusal(path).startswith("cannot read FILE: ")
