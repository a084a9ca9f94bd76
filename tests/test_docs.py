import re

import pytest

from bot.model import limits
from tests.reference import DOCS, PAGES, commands_page

MANUAL = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]


@pytest.mark.parametrize("name", PAGES)
def test_the_reference_matches_the_code(name):
    assert (DOCS / name).read_text(encoding="utf-8") == PAGES[name](), "run `make docs`"


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_every_link_and_command_in_the_manual_exists(page):
    text = page.read_text(encoding="utf-8")
    for target in re.findall(r"\]\((?!https:)([^)#]+)", text):
        assert (page.parent / target).exists()
    commands = set(re.findall(r"^#+ /(.+)$", commands_page(), re.MULTILINE))
    for command in re.findall(r"`/([a-z]+(?: [a-z]+)?)[ `]", text):
        assert command in commands


def test_the_stated_limits_are_the_enforced_ones():
    rows = re.findall(r"\| ([\d,]+) \| `(\w+)` \|", (DOCS / "hosting.md").read_text(encoding="utf-8"))
    assert {name: int(most.replace(",", "")) for most, name in rows} == {
        name: value for name, value in vars(limits).items() if name.isupper()
    }
