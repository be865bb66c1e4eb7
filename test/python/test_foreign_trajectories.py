"""Trades DCD and PDB files with MDAnalysis and MDTraj."""

import MDAnalysis
import mdtraj
import numpy as np
import pytest

BOX = [20, 21, 22, 80, 95, 70]
WATER = "3\n{}\n1 O {} 0 0 1 2 3\n2 H 1.5 2 3 2 1\n3 H 0 -1 4 2 1\n"
POSITIONS = np.array([[[x, 0, 0], [1.5, 2, 3], [0, -1, 4]] for x in (1, 2)], dtype=np.float32)


@pytest.fixture
def archive(tmp_path):
    frames = [WATER.format(" ".join(map(str, BOX)), x) for x in (1, 2)]
    (tmp_path / "run.arc").write_text("".join(frames))
    (tmp_path / "run.xyz").write_text(WATER.format("9 9 9", 7))


def check(universe):
    assert len(universe.trajectory) == 2
    for frame, expected in zip(universe.trajectory, POSITIONS, strict=True):
        np.testing.assert_allclose(frame.positions, expected, atol=1e-5)
        np.testing.assert_allclose(frame.dimensions, BOX, atol=1e-4)


@pytest.mark.filterwarnings("ignore")
def test_the_libraries_read_what_convert_writes(archive, engine, tmp_path):
    engine("convert run.arc run.pdb")
    engine("convert run.arc run.dcd")
    check(MDAnalysis.Universe(tmp_path / "run.pdb"))
    check(MDAnalysis.Universe(tmp_path / "run.pdb", tmp_path / "run.dcd"))
    loaded = mdtraj.load(tmp_path / "run.dcd", top=tmp_path / "run.pdb")
    np.testing.assert_allclose(10 * loaded.xyz, POSITIONS, atol=1e-5)
    assert len(loaded.topology.select("water")) == 3


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("library", ["MDAnalysis", "MDTraj"])
def test_the_engine_reads_what_the_libraries_write(archive, engine, tmp_path, library):
    path = str(tmp_path / "run.dcd")
    if library == "MDTraj":
        with mdtraj.formats.DCDTrajectoryFile(path, "w") as file:
            file.write(POSITIONS, np.array(2 * [BOX[:3]]), np.array(2 * [BOX[3:]]))
    else:
        universe = MDAnalysis.Universe.empty(3, trajectory=True)
        with MDAnalysis.Writer(path, 3) as writer:
            for universe.atoms.positions in POSITIONS:
                universe.dimensions = BOX
                writer.write(universe)
    engine("convert run.dcd back.pdb")
    check(MDAnalysis.Universe(tmp_path / "back.pdb"))
