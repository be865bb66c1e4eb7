"""The estimators against pymbar."""

import json
import os
from pathlib import Path

import numpy as np
import pymbar
import pytest

VALUES = Path(__file__).resolve().parents[1] / "statistics/pymbar.txt"


def fixed_windows():
    """The samples of test/statistics/pymbar_test.cpp: windows[own][state, sample]."""
    states = np.arange(4)[:, None]
    windows = []
    for own in range(4):
        x, positions = 0.0, []
        for n in range(200 + 50 * own):
            x = 0.6 * x + np.sin(0.7 * n * n + own)
            positions.append(0.8 * own + x / np.sqrt(1 + own))
        windows.append((1 + states) / 2 * (np.array(positions) - 0.8 * states) ** 2 + 3 * states)
    return windows


def test_the_values_that_the_cpp_tests_expect_are_pymbars():
    windows = fixed_windows()
    counts = [window.shape[1] for window in windows]
    mbar = pymbar.MBAR(np.hstack(windows), counts, relative_tolerance=1e-12)
    differences = mbar.compute_free_energy_differences()
    forward, backward = windows[0][1] - windows[0][0], windows[1][0] - windows[1][1]
    bar, exponential = pymbar.bar(forward, backward), pymbar.other_estimators.exp(forward)
    values = {
        "mbar": differences["Delta_f"][0],
        "mbar_errors": differences["dDelta_f"][0],
        "overlap": mbar.compute_overlap()["matrix"].ravel(),
        "bar": [bar["Delta_f"], bar["dDelta_f"]],
        "exponential": [exponential["Delta_f"], exponential["dDelta_f"]],
        "inefficiency": [pymbar.timeseries.statistical_inefficiency(forward)],
    }
    if os.environ.get("POLMD_UPDATE_PYMBAR"):
        rows = (" ".join([name, *(f"{x:.10f}" for x in row)]) for name, row in values.items())
        VALUES.write_text("\n".join(rows) + "\n")
    stored = {name: row for name, *row in map(str.split, VALUES.read_text().splitlines())}
    for name, row in values.items():
        assert [float(x) for x in stored[name]] == pytest.approx(row, abs=1e-9), name


def test_bar_2_agrees_with_pymbar(engine, tmp_path):
    kt = 1.9872042586e-3 * 298
    random = np.random.default_rng(1)
    forward, backward = random.normal(3, 1.5, 3000), random.normal(-0.75, 1.5, 1000)
    rows = ["3000 298 A", *(f"{i + 1} 0 {kt * work}" for i, work in enumerate(forward))]
    rows += ["1000 298 B", *(f"{i + 1} {kt * work} 0" for i, work in enumerate(backward))]
    (tmp_path / "a.bar").write_text("\n".join(rows))
    result = json.loads(engine("bar 2 a.bar --json"))
    for name, sign, expected in [
        ("free_energy", 1, pymbar.bar(forward, backward)),
        ("forward", 1, pymbar.other_estimators.exp(forward)),
        ("backward", -1, pymbar.other_estimators.exp(backward)),
    ]:
        estimate = result[f"{name}_kcal_mol"]
        assert estimate["value"] == pytest.approx(sign * kt * expected["Delta_f"], abs=1e-8)
        # Independent samples show a little correlation by chance, which pymbar does not look for.
        assert 0.999 < estimate["uncertainty"] / (kt * expected["dDelta_f"]) < 1.1
