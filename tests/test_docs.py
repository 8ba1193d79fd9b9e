import re
import shlex

import pytest
import typer
from affordant.cli.main import app


@pytest.fixture(scope="module")
def pages(root):
    return {path: path.read_text() for path in (root / "README.md", *root.glob("docs/*.md"))}


def test_every_link_leads_somewhere(pages):
    def anchors(text):
        return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall(r"(?m)^#+ (.*)", text)}

    links = [(path, link) for path, text in pages.items() for link in re.findall(r"\]\(((?!http)[^)]+)\)", text)]
    assert len(links) > 100
    for path, link in links:
        name, _, anchor = link.partition("#")
        target = (path.parent / name).resolve() if name else path
        assert target.exists() and (not anchor or anchor in anchors(pages[target])), (path.name, link)


def test_every_command_has_options_that_exist(pages):
    lines = [line for text in pages.values() for line in re.findall(r"(?m)^affordant (.*)", text.replace("\\\n", ""))]
    assert len(lines) > 50
    for line in lines:
        command, words = typer.main.get_command(app), shlex.split(line.removesuffix("&"), comments=True)
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        command.make_context("affordant", words)
