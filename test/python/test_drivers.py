"""Reads the engine's output by the rules of ForceBalance, Poltype, Polfit and autoBAR.

Each of them looks for a label and splits its line at blanks. The values are checked against --json.
"""

import json
import subprocess

import pytest

from conftest import ENGINE

TERMS = ["Bond Stretching", "Angle Bending", "Urey-Bradley", "Van der Waals"]
TERMS += ["Atomic Multipoles", "Polarization"]


def near(value, tolerance=1e-3):
    return pytest.approx(value, abs=tolerance)


def tokens_of(label, text):
    return [line.split() for line in text.splitlines() if label in line]


def numbered_rows(heading, text):
    """ForceBalance: after each such heading, the first run of lines that start with a number."""
    rows, state = [], "outside"
    for line in filter(str.strip, text.splitlines()):
        if heading in line:
            state = "headed"
        elif state != "outside" and line.split()[0].isdigit():
            rows.append(line.split())
            state = "rows"
        elif state == "rows":
            state = "outside"
    return rows


@pytest.fixture
def dimer(example, tmp_path):
    """x.xyz and x.key, as the drivers name them, and x.arc with two frames."""
    example("water-dimer")
    (tmp_path / "system.xyz").rename(tmp_path / "x.xyz")
    (tmp_path / "x.key").write_text((tmp_path / "params.key").read_text() + "digits 10\narchive\n")
    (tmp_path / "x.arc").write_text(2 * (tmp_path / "x.xyz").read_text())
    return tmp_path


@pytest.fixture
def tinker(tmp_path):
    """Runs a command line whose first word is a link to the engine."""

    def run(line, stdin=""):
        program, *arguments = line.split()
        if not (link := tmp_path / program).exists():
            link.symlink_to(ENGINE)
        done = subprocess.run(
            [link, *arguments],
            cwd=tmp_path,
            input=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert done.returncode == 0, done.stdout
        for alarm in "error", "Error", "Unable to Continue", "Version", "D+":
            assert alarm not in done.stdout
        return done.stdout

    return run


@pytest.mark.parametrize("name", ["analyze", "analyze9", "analyze.x", "tinker9 analyze"])
def test_a_link_names_the_program(dimer, tinker, engine, name):
    assert tinker(f"{name} -k x.key x.xyz e") == engine("analyze x.xyz E")


def test_forcebalance_reads_masses_and_bonds(dimer, tinker):
    text = tinker("analyze x.xyz P,C", stdin="ALL")
    masses = [float(row[5]) for row in numbered_rows("Atom Definition Parameters", text)]
    assert masses == near([16, 1, 1, 16, 1, 1], 0.01)
    bonds = numbered_rows("List of 1-2 Connected Atomic Interactions", text)
    assert bonds == [["1", "2"], ["1", "3"], ["4", "5"], ["4", "6"]]


def test_forcebalance_reads_energies_moments_and_mass(dimer, tinker, engine):
    text = tinker("analyze x.arc -k x", stdin="G,E,M")
    frame = json.loads(engine("analyze x.arc GEM --json"))["frames"][1]
    totals = [float(row[4]) for row in tokens_of("Total Potential Energy : ", text)]
    assert totals == near(2 * [frame["potential_kcal_mol"]], 1e-8)
    for term in TERMS:
        lines = [line for line in text.splitlines() if line.strip().startswith(term)]
        energies = [float(line.split()[-2]) for line in lines]
        assert energies == near(2 * [frame["terms"][term]["energy_kcal_mol"]], 1e-8)
    assert float(tokens_of("Total System Mass", text)[0][-1]) == near(36.03, 0.01)

    moments = frame["moments"]
    dipole = tokens_of("Dipole X,Y,Z-Components :", text)[0][-3:]
    assert list(map(float, dipole)) == near(moments["dipole_debye"])
    rows = text[text.index("Quadrupole Moment Tensor") :].splitlines()[:3]
    for row, expected in zip(rows, moments["quadrupole_buckingham"], strict=True):
        assert list(map(float, row.split()[-3:])) == near(expected)


def test_forcebalance_reads_the_gradient_of_each_frame(dimer, tinker, engine):
    blocks = tinker("testgrad x.arc -k x y n n").split("Cartesian Gradient Breakdown")[1:]
    frames = json.loads(engine("testgrad x.arc Y N --json"))["frames"]
    assert len(blocks) == 2
    for block, frame in zip(blocks, frames, strict=True):
        lines = block[block.index(" Anlyt") :].splitlines()
        assert [len(line.split()) for line in lines[:7]] == 6 * [6] + [0]
        for line, expected in zip(lines, frame["analytical_kcal_mol_angstrom"], strict=False):
            assert list(map(float, line.split()[2:5])) == near(expected, 1e-8)


def test_forcebalance_reads_the_last_row_of_a_minimization_in_stages(dimer, tinker):
    text = tinker("minimize x.xyz 0.000100")
    assert "Continuing in double precision" in text
    assert "Normal Termination" in text
    last = numbered_rows("Limited Memory BFGS Quasi-Newton Optimization", text)[-1]
    assert last[-1] == "SmallGrad"
    again = tokens_of("Total Potential Energy", tinker("analyze x.xyz_2 E"))[0]
    assert float(last[1]) == near(float(again[-2]), 1e-4)


def test_a_bare_name_is_the_newest_version(dimer, tinker):
    tinker("minimize x 1.0")
    tinker("minimize x 0.1")
    assert tinker("analyze x e") == tinker("analyze x.xyz_3 e") != tinker("analyze x.xyz e")


def test_poltype_reads_the_intermolecular_energy_and_the_dipole(dimer, tinker, engine):
    text = tinker("analyze -k x.key x.xyz em")
    frame = json.loads(engine("analyze x.xyz DM --json"))["frames"][0]
    between = [row for row in frame["interactions"] if min(row["atoms"]) <= 3 < max(row["atoms"])]
    expected = sum(row["energy_kcal_mol"] for row in between)
    assert -7 < expected < -3
    assert float(tokens_of("Intermolecular Energy :", text)[0][3]) == near(expected, 1e-7)

    kept = "\n".join(text[text.index("Total Electric Charge") :].splitlines()[:12])
    assert float(tokens_of("Charge", kept)[0][-2]) == near(0)
    magnitude = sum(x * x for x in frame["moments"]["dipole_debye"]) ** 0.5
    assert float(tokens_of("Dipole Moment Magnitude", kept)[0][-2]) == near(magnitude)


def test_poltype_reads_ideal_and_actual_values(dimer, tinker):
    rows = [line.split() for line in tinker("analyze -k x.key x.xyz ed").splitlines()]
    bond = next(row for row in rows if row[:3] == ["Bond", "1-O", "2-H"])
    angle = next(row for row in rows if row[:4] == ["Angle", "2-H", "1-O", "3-H"])
    atoms = [line.split()[2:5] for line in (dimer / "x.xyz").read_text().splitlines()[1:3]]
    length = sum((float(a) - float(b)) ** 2 for a, b in zip(*atoms, strict=True)) ** 0.5
    assert list(map(float, bond[3:5])) == near([0.9572, length], 1e-4)
    assert float(angle[4]) == 108.5
    assert 95 < float(angle[5]) < 115


def test_poltype_reads_five_lines_for_each_multipole(dimer, tinker):
    text = tinker("analyze x.xyz EP")
    lines = text[text.index("Atomic Multipole Parameters") :].splitlines()[4:34]
    records = [[line.split() for line in lines[i : i + 5]] for i in range(0, 30, 5)]
    assert [record[0][-2] for record in records] == 2 * ["Bisector", "Z-then-X", "Z-then-X"]
    assert records[0] == [
        ["1", "1", "2", "3", "Bisector", "-0.51966"],
        ["0.00000", "0.00000", "0.14279"],
        ["0.37928"],
        ["0.00000", "-0.41809"],
        ["0.00000", "0.00000", "0.03881"],
    ]


def test_the_drivers_read_a_run_and_polfit_its_dcd(dimer, tinker):
    key = (dimer / "x.key").read_text() + "a-axis 12\newald\ncutoff 5\nprintout 5\ndcd-archive\n"
    (dimer / "x-md.key").write_text(key)
    text = tinker("dynamic9 x -k x-md 15 1.000000 0.005000 4 298.000000 1.000000 n")
    lines = [line.split() for line in text.splitlines()]
    labels = ["Current Potential", "Current Kinetic", "Lattice Lengths", "Frame Number"]
    order = [label for line in text.splitlines() for label in labels if label in line]
    assert order == 3 * labels
    temperatures = [
        float(row[1]) for row in lines if row[:1] + row[2:3] == ["Temperature", "Kelvin"]
    ]
    assert len(temperatures) == 3
    assert all(float(row[2]) > 0 for row in tokens_of("Current Kinetic", text))

    analysis = tinker("analyze x.dcd x.xyz -k x-md.key eg")
    potentials = [float(row[2]) for row in tokens_of("Current Potential", text)]
    again = [float(row[4]) for row in tokens_of("Total Potential Energy : ", analysis)]
    assert again == near(potentials, 0.01)
    edges = [float(row[2]) for row in tokens_of("Lattice Lengths", text)]
    assert [float(row[-1]) for row in tokens_of("a-Axis Length", analysis)] == near(edges)
