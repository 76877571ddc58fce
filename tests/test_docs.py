"""Every example in the documentation runs, and every link between its pages leads somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.tools import program

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    return [line for line in lines if re.search(r"(^|\| )vita ", line)]


def pages_with(examples):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if examples(page)], ids=lambda page: page.name
    )


def succeeds(command, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = {**os.environ, "PATH": path}
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, f"{command[-1]}\n{result.stderr}"


@pages_with(lambda page: blocks(page, "python"))
def test_python_examples_run(page, tmp_path):
    succeeds([sys.executable, "-c", "\n".join(blocks(page, "python"))], tmp_path)


@pages_with(commands)
def test_commands_run(page, tmp_path):
    for command in commands(page):
        succeeds([program("bash"), "-o", "pipefail", "-c", command], tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r'\]\((?!https?:)([^)#]+)[^)]*\)|src="([^"]+)"', prose)
    assert [target for pair in targets if not (page.parent / (target := "".join(pair))).exists()] == []
