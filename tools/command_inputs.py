"""The systems on which the subcommands are timed, and the files that a job needs of them."""

import shutil
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from structures import ROOT, Vector, cuboid, droplet, read_water_box, write_xyz

KEY = "parameters water.prm\npolar-eps 0.00001\npolar-predict aspc\nintegrator respa\n"
PERIODIC_KEY = "ewald\newald-cutoff 7.0\nvdw-cutoff 7.0\nneighbor-list\n"


@dataclass(frozen=True)
class Subject:
    """A folder with x.xyz, x.key and the parameter files."""

    folder: Path
    atoms: int
    periodic: bool


def water(folder: Path, copies: tuple[int, int, int] | None) -> Subject:
    """Copies of the water box, or else a droplet of 20 molecules."""
    box, edge = read_water_box(ROOT / "examples/water-box/system.xyz")
    molecules = droplet(box, 20)
    lattice: list[Vector] = []
    if copies:
        shifts = product(*([edge * i for i in range(count)] for count in copies))
        molecules = [molecule.moved(shift) for shift in shifts for molecule in box]
        lattice = cuboid(*(edge * count for count in copies))
    folder.mkdir()
    atoms = write_xyz(folder / "x.xyz", "Water", molecules, lattice)
    (folder / "x.key").write_text(KEY + (PERIODIC_KEY if copies else ""))
    shutil.copyfile(ROOT / "params/amoeba-water-2003.prm", folder / "water.prm")
    return Subject(folder, atoms, bool(copies))


def own_system(folder: Path, structure: Path) -> Subject:
    """A periodic system, with the key file of the same name and the .prm files beside it."""
    folder.mkdir()
    shutil.copyfile(structure, folder / "x.xyz")
    shutil.copyfile(structure.with_suffix(".key"), folder / "x.key")
    for parameters in structure.parent.glob("*.prm"):
        shutil.copyfile(parameters, folder / parameters.name)
    return Subject(folder, int(structure.read_text().split()[0]), True)


def write_archive(folder: Path, frames: int) -> None:
    """Writes x.arc. Every other frame is moved by 3 Å, so that no neighbour list can be kept."""

    def moved(line: str) -> str:
        number, name, x, *rest = line.split()
        if not number.isdigit():  # the box
            return line
        return f"{number:>6}  {name:3}{float(x) + 3:12.6f} {' '.join(rest)}"

    title, *lines = (folder / "x.xyz").read_text().strip("\n").splitlines()
    texts = ["\n".join([title, *rows, ""]) for rows in (lines, map(moved, lines))]
    with (folder / "x.arc").open("w") as archive:
        archive.writelines(texts[frame % 2] for frame in range(frames))
