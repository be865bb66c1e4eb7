"""Times the subcommands other than `dynamic`, beside Tinker's programs if those are given."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from structures import ROOT, Molecule, droplet, read_water_box, write_xyz

KEY = "parameters water.prm\npolar-eps 0.00001\nopenmp-threads 1\n"
PERIODIC_KEY = KEY + "ewald\newald-cutoff 7.0\nvdw-cutoff 7.0\nneighbor-list\n"


@dataclass(frozen=True)
class Job:
    name: str
    words: str  # the program and its arguments
    molecules: int  # a droplet under 216, else whole copies of the water box
    frames: int = 1
    repeats: int = 1
    in_tinker: bool = True


JOBS = [
    Job("analyze, one molecule", "analyze x.xyz E", 1, repeats=20),
    Job("analyze, droplet", "analyze x.arc E", 20, frames=1000),
    Job("analyze, box", "analyze x.arc E", 216, frames=100),
    Job("analyze, box", "analyze x.arc E", 216, frames=1000),
    Job("read .arc", "analyze x.arc G", 1728, frames=100),
    Job("read .arc", "analyze x.arc G", 1728, frames=1000),
    Job("read .dcd", "analyze x.dcd x.xyz G", 1728, frames=1000),
    Job("convert .arc to .dcd", "convert x.arc y.dcd", 1728, frames=100, in_tinker=False),
    Job("convert .dcd to .arc", "convert x.dcd y.arc", 1728, frames=100, in_tinker=False),
    Job("convert .dcd to .arc", "convert x.dcd y.arc", 1728, frames=1000, in_tinker=False),
    Job("minimize", "minimize x.xyz 1.0", 216),
    Job("minimize", "minimize x.xyz 1.0", 1728),
]


def write_job(job: Job, folder: Path, engine: Path) -> int:
    """Writes x.xyz, x.key and the trajectory, and returns the number of atoms."""
    box, edge = read_water_box(ROOT / "examples/water-box/system.xyz")
    copies = round((job.molecules / len(box)) ** (1 / 3)) if job.molecules >= len(box) else 0
    shifts = product([edge * i for i in range(copies)], repeat=3)
    molecules: list[Molecule] = [m.moved(shift) for shift in shifts for m in box]
    side = copies * edge
    lattice = [(side, 0.0, 0.0), (0.0, side, 0.0), (0.0, 0.0, side)] if copies else []
    atoms = write_xyz(folder / "x.xyz", "Water", molecules or droplet(box, job.molecules), lattice)
    (folder / "x.key").write_text(PERIODIC_KEY if copies else KEY)
    shutil.copyfile(ROOT / "params/amoeba-water-2003.prm", folder / "water.prm")
    frame = (folder / "x.xyz").read_text()
    with (folder / "x.arc").open("w") as archive:
        archive.writelines(frame for _ in range(job.frames))
    if "x.dcd" in job.words:
        cost([str(engine), "convert", "x.arc", "x.dcd"], folder)
    return atoms


def cost(command: list[str], folder: Path) -> tuple[float, float]:
    """The CPU seconds of a command, and its peak memory in MB."""
    with subprocess.Popen(
        command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def rows(jobs: list[Job], engine: Path, tinker: Path | None) -> Iterator[str]:
    yield "| Job | Atoms | Frames | CPU s | MB | Tinker, CPU s | Ratio |"
    yield "|---|--:|--:|--:|--:|--:|--:|"
    for job in jobs:
        program, *arguments = job.words.split()
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            atoms = write_job(job, folder, engine)
            device = [] if program == "convert" else ["--device", "cpu"]
            own = [str(engine), program, *arguments, *device]
            seconds, memory = min(cost(own, folder) for _ in range(job.repeats))
            peer = "| |"
            if tinker and job.in_tinker:
                other = [str(tinker / program), *arguments]
                theirs = min(cost(other, folder)[0] for _ in range(job.repeats))
                peer = f"{theirs:.3f} | {theirs / seconds:.1f} |"
        yield f"| {job.name} | {atoms:,} | {job.frames:,} | {seconds:.3f} | {memory:.0f} | {peer}"
