"""The manual's way from a job's files to pymbar gives the job's own result."""

import json
import re

import pytest

from conftest import ROOT


def test_pymbar_reads_the_stored_samples(engine, example, tmp_path, monkeypatch):
    example("water-dimer")
    (tmp_path / "lambdas").write_text("0.8 1\n0.9 1\n1 1\n")
    (tmp_path / "params.key").write_text(
        "parameters amoeba-water-2003\nligand -1 3\nintegrator baoab\na-axis 20\nrandomseed 1\n"
    )
    result = json.loads(
        engine(
            "free-energy system.xyz params.key --schedule lambdas --temperature 100 --json "
            "--equilibration 0.1 --time 0.5 --sample-interval 0.01"
        )
    )
    manual = (ROOT / "doc/free-energy.md").read_text()
    script = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(script.replace("solvated", "system").replace("> 50", "> 0.1"), names)
    expected = result["legs"][0]["mbar_kcal_mol"]["value"]
    assert names["delta_f"] * 1.9872042586e-3 * 100 == pytest.approx(expected, abs=1e-6)
