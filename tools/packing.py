"""Melts a lattice of rigid molecules by Monte Carlo, so that dynamics starts from a liquid.

The potential is a rough one with fixed charges. It only has to give hydrogen bonds and no overlaps.
"""

import math
import random
from collections.abc import Sequence
from itertools import product

from structures import Molecule

COULOMB = 332.0637  # kcal Å/(mol e²)
GAS_CONSTANT = 1.9872e-3  # kcal/(mol K)
CUTOFF = 6.5  # Å
CHARGE = {"O": -0.85, "H": 0.425, "Na+": 1.0, "Cl-": -1.0}
# Lennard-Jones sigma in Å and depth in kcal/mol, for the first atom of each molecule.
LENNARD_JONES = {"O": (3.17, 0.155), "Na+": (2.5, 0.09), "Cl-": (4.4, 0.1)}


def pair_energy(first: Molecule, second: Molecule) -> float:
    """Lennard-Jones, and Coulomb's law shifted so that energy and force vanish at the cutoff."""
    sigma_1, depth_1 = LENNARD_JONES[first.names[0]]
    sigma_2, depth_2 = LENNARD_JONES[second.names[0]]
    sixth = ((sigma_1 + sigma_2) / 2 / math.dist(first.centre, second.centre)) ** 6
    energy = 4 * math.sqrt(depth_1 * depth_2) * sixth * (sixth - 1)
    for name_1, position_1 in zip(first.names, first.positions, strict=True):
        for name_2, position_2 in zip(second.names, second.positions, strict=True):
            if (r := math.dist(position_1, position_2)) < CUTOFF:
                energy += COULOMB * CHARGE[name_1] * CHARGE[name_2] * (1 - r / CUTOFF) ** 2 / r
    return energy


def nearest_image(molecule: Molecule, point: Sequence[float], edge: float) -> Molecule:
    offsets = (p - c for p, c in zip(point, molecule.centre, strict=True))
    return molecule.moved([edge * round(offset / edge) for offset in offsets])


def tumbled(molecule: Molecule, generator: random.Random) -> Molecule:
    """In a uniformly random orientation. Melting alone would leave the dipoles aligned."""
    molecule = molecule.turned(2, generator.uniform(0, math.tau))
    molecule = molecule.turned(0, math.acos(generator.uniform(-1, 1)))
    return molecule.turned(2, generator.uniform(0, math.tau))


def melt(species: Sequence[Molecule], edge: float, seed: int, sweeps: int = 300) -> list[Molecule]:
    """Fills a periodic cube about the origin, cooling from 900 K to 298 K in half the sweeps."""
    generator = random.Random(seed)
    side = math.ceil(len(species) ** (1 / 3))
    sites = generator.sample(list(product(range(side), repeat=3)), len(species))
    molecules = [
        tumbled(molecule, generator).moved([edge * index / side for index in site])
        for molecule, site in zip(species, sites, strict=True)
    ]
    for sweep in range(sweeps):
        kelvin = max(298, 900 + (298 - 900) * 2 * sweep / sweeps)
        for index, old in enumerate(molecules):
            new = old.moved([generator.uniform(-0.2, 0.2) for _ in range(3)])
            new = new.turned(generator.randrange(3), generator.uniform(-0.6, 0.6))
            images = (nearest_image(m, old.centre, edge) for m in molecules if m is not old)
            near = (m for m in images if math.dist(m.centre, old.centre) < CUTOFF + 1)
            rise = sum(pair_energy(new, m) - pair_energy(old, m) for m in near)
            if rise < GAS_CONSTANT * kelvin * generator.expovariate(1):
                molecules[index] = new
    return [nearest_image(molecule, (0, 0, 0), edge) for molecule in molecules]
