import re
from pathlib import Path

from simcore.games.skirmish import sandbox

PAGE = (Path(__file__).parents[3] / "docs" / "skirmish-python.md").read_text(encoding="utf-8")


def test_the_examples_print_what_the_page_says(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    examples, names = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL), {}
    for example in examples:
        exec(example, names)
        assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", example)
    assert examples


def test_every_public_name_is_documented():
    assert [name for name in sandbox.__all__ if not re.search(rf"\b{name}\b", PAGE)] == []
