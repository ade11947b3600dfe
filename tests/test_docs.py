import re
from pathlib import Path

import pytest

from scripts import reference
from simcore import registry

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall("^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("game", registry.games().values(), ids=lambda game: game.name)
def test_a_games_page_has_its_vocabulary_as_declared(game):
    written = reference.page_of(game).read_text(encoding="utf-8")
    assert written == reference.up_to_date(game), "run python -m scripts.reference"
    for word in (*game.vocabulary.commands, *game.vocabulary.sensors):
        assert f"`{getattr(word, 'signature', word.name)}" in written


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"](docs/{page.name})" not in readme] == []
