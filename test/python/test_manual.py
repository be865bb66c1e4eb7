"""The manual: the tutorial's commands work, and the links lead somewhere."""

import os
import re
import subprocess

import pytest

from conftest import ENGINE, ROOT

SHORT_RUNS = {
    "--steps": 20,
    "--until": 0.4,
    "--equilibration": 0.002,
    "--time": 0.008,
    "--sample-interval": 0.002,
}
PAGES = [ROOT / "README.md", ROOT / "examples/README.md", *sorted(ROOT.glob("doc/*.md"))]


def test_the_tutorial_runs(tmp_path):
    script = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / "doc/tutorial.md").read_text(), re.S))
    for option, value in SHORT_RUNS.items():
        script, count = re.subn(rf"{option} \S+", f"{option} {value}", script)
        assert count > 0, option
    (tmp_path / "build").mkdir()
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    done = subprocess.run(
        ["bash", "-euc", script],
        cwd=tmp_path,
        env=os.environ | {"PATH": f"{ENGINE.parent}:{os.environ['PATH']}"},
        input="",
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert "Normal Termination" in done.stdout
    assert re.search(r"Hydration Free Energy.* -?\d+\.\d+", done.stdout, re.I)
    folder = tmp_path / "build/tutorial"
    header, *_, last = (folder / "npt.thermo.csv").read_text().splitlines()
    density = float(last.split(",")[header.split(",").index("density_g_cm3")])
    assert density == pytest.approx(1, abs=0.1)
    assert len(list(folder.rglob("*.html"))) == 2


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    return re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for name, anchor in links(page):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_index_names_every_page():
    named = {name for name, _ in links(ROOT / "doc/README.md")}
    assert {page.name for page in ROOT.glob("doc/*.md")} - named == {"README.md"}
