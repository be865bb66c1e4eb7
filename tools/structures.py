"""Water, ions and argon with the atom types of params/, as Tinker .xyz files. Lengths are in Å."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Vector = tuple[float, float, float]
ROOT = Path(__file__).resolve().parent.parent
TYPES = {"O": 1, "H": 2, "Na+": 111, "Cl-": 117, "Ar": 118, "Al": 13}


@dataclass(frozen=True)
class Molecule:
    """A first atom, and the atoms that are bonded to it."""

    names: Sequence[str]
    positions: Sequence[Vector]

    @property
    def centre(self) -> Vector:
        return self.positions[0]

    def moved(self, shift: Sequence[float]) -> "Molecule":
        dx, dy, dz = shift
        return Molecule(self.names, [(x + dx, y + dy, z + dz) for x, y, z in self.positions])

    def turned(self, axis: int, angle: float) -> "Molecule":
        """Rotated about a Cartesian axis through the first atom."""
        u, v = (axis + 1) % 3, (axis + 2) % 3
        positions = []
        for position in self.positions:
            new = list(position)
            du, dv = new[u] - self.centre[u], new[v] - self.centre[v]
            new[u] = self.centre[u] + du * math.cos(angle) - dv * math.sin(angle)
            new[v] = self.centre[v] + du * math.sin(angle) + dv * math.cos(angle)
            positions.append((new[0], new[1], new[2]))
        return Molecule(self.names, positions)


def atom(name: str) -> Molecule:
    return Molecule([name], [(0, 0, 0)])


def water() -> Molecule:
    """The gas-phase geometry, in the xy plane, with the first bond along x."""
    bond, angle = 0.9572, math.radians(104.52)
    second = (bond * math.cos(angle), bond * math.sin(angle), 0)
    return Molecule(["O", "H", "H"], [(0, 0, 0), (bond, 0, 0), second])


def droplet(molecules: Sequence[Molecule], count: int) -> list[Molecule]:
    """The molecules that are nearest to the origin."""
    return sorted(molecules, key=lambda molecule: math.hypot(*molecule.centre))[:count]


def cuboid(a: float, b: float, c: float) -> list[Vector]:
    return [(a, 0, 0), (0, b, 0), (0, 0, c)]


def box_line(lattice: Sequence[Vector]) -> str:
    """Lengths and angles. The first vector must lie along x and the second in the xy plane."""

    def angle(u: Vector, v: Vector) -> float:
        dot = sum(p * q for p, q in zip(u, v, strict=True))
        return math.degrees(math.acos(dot / math.hypot(*u) / math.hypot(*v)))

    a, b, c = lattice
    numbers = [*(math.hypot(*edge) for edge in lattice), angle(b, c), angle(a, c), angle(a, b)]
    return " " + "".join(f"{number:12.6f}" for number in numbers)


def write_xyz(
    path: Path, title: str, molecules: Sequence[Molecule], lattice: Sequence[Vector] = ()
) -> int:
    """Returns the number of atoms."""
    rows: list[str] = []
    for molecule in molecules:
        first = len(rows) + 1
        for name, position in zip(molecule.names, molecule.positions, strict=True):
            number = len(rows) + 1
            bonded = [first] if number > first else range(first + 1, first + len(molecule.names))
            coordinates = "".join(f"{value:12.6f}" for value in position)
            neighbours = "".join(f" {other:5}" for other in bonded)
            rows.append(f"{number:6}  {name:3}{coordinates}{TYPES[name]:6}{neighbours}")
    box = [box_line(lattice)] if lattice else []
    path.write_text("\n".join([f"{len(rows):6}  {title}", *box, *rows, ""]))
    return len(rows)


def read_water_box(path: Path) -> tuple[list[Molecule], float]:
    """The molecules and the edge of a cube of water that `write_xyz` wrote."""
    _, box, *rows = (line.split() for line in path.read_text().splitlines())
    positions = [(float(row[2]), float(row[3]), float(row[4])) for row in rows]
    names = water().names
    return [Molecule(names, positions[i : i + 3]) for i in range(0, len(rows), 3)], float(box[0])
