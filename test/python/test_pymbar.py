"""The estimators against pymbar."""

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
