"""MDAnalysis and MDTraj read the trajectories of `engine dynamic` as the engine meant them."""

import MDAnalysis
import mdtraj
import numpy as np
import pytest

ATOMS = 648
FRAMES = 4
INTERVAL = 0.004  # ps


@pytest.fixture
def run(example, engine, tmp_path):
    """Two chained runs in a triclinic cell at constant pressure; gives the last atoms and cell."""

    def with_key(lines):
        example("water-box")
        structure = (tmp_path / "system.xyz").read_text().splitlines()
        structure[1] = "19.0 19.3 19.6 88 91 93"
        (tmp_path / "system.xyz").write_text("\n".join(structure) + "\n")
        with (tmp_path / "params.key").open("a") as key:
            key.write("pressure aniso\nrandomseed 1\n" + lines)
        for _ in range(2):
            engine(f"dynamic system.xyz -k params.key {2 * FRAMES} 1 {INTERVAL} 4 298 1")
        final = tmp_path / "system.final.xyz"
        cell = np.loadtxt(final, skiprows=1, max_rows=1)
        return np.loadtxt(final, skiprows=2, usecols=(2, 3, 4)), cell

    return with_key


@pytest.mark.parametrize(("lines", "name"), [("", "system.arc"), ("dcd-archive\n", "system.dcd")])
def test_mdanalysis(run, tmp_path, lines, name):
    positions, cell = run(lines)
    universe = MDAnalysis.Universe(tmp_path / "system.xyz", tmp_path / name, topology_format="TXYZ")
    assert len(universe.trajectory) == FRAMES
    assert len(universe.bonds) == 2 * ATOMS // 3
    last = universe.trajectory[-1]
    np.testing.assert_allclose(last.positions, positions, atol=1e-5)
    np.testing.assert_allclose(last.dimensions, cell, atol=1e-4)
    if name.endswith(".dcd"):
        assert last.time == pytest.approx(FRAMES * INTERVAL, rel=1e-5)


@pytest.mark.parametrize("lines", ["", "dcd-archive\n"])
def test_mdtraj(run, tmp_path, lines):
    positions, cell = run(lines)
    if lines:
        (tmp_path / "first.arc").write_text((tmp_path / "system.final.xyz").read_text())
        topology = mdtraj.load_arc(tmp_path / "first.arc").topology
        trajectory = mdtraj.load_dcd(tmp_path / "system.dcd", top=topology)
    else:
        trajectory = mdtraj.load_arc(tmp_path / "system.arc")
    assert (trajectory.n_frames, trajectory.n_atoms) == (FRAMES, ATOMS)
    np.testing.assert_allclose(10 * trajectory.xyz[-1], positions, atol=1e-5)
    np.testing.assert_allclose(10 * trajectory.unitcell_lengths[-1], cell[:3], atol=1e-4)
    np.testing.assert_allclose(trajectory.unitcell_angles[-1], cell[3:], atol=1e-4)
