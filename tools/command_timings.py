"""Times whole processes of the engine, beside Tinker's programs if those are given."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from command_inputs import Subject, own_system, water, write_archive
from command_jobs import Job

WATER = {"tiny": None, "usual": (2, 2, 1), "large": (5, 4, 2)}
WITHOUT_DEVICE = ("convert", "check", "report", "bar 2")
# Short jobs run again until they have taken this many seconds, and the best time counts.
PATIENCE = 0.5


def cost(command: list[str], folder: Path) -> tuple[float, float]:
    """The wall time of a command in seconds, and its peak memory in MB."""
    start = time.perf_counter()
    with subprocess.Popen(
        command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def best_cost(command: list[str], inputs: Path) -> tuple[float, float]:
    """Each run gets a folder of its own, so that none continues another."""
    costs: list[tuple[float, float]] = []
    while sum(seconds for seconds, _ in costs) < PATIENCE and len(costs) < 20:
        with tempfile.TemporaryDirectory() as name:
            shutil.copytree(inputs, name, copy_function=os.link, dirs_exist_ok=True)
            costs.append(cost(command, Path(name)))
    return min(costs)


@dataclass(frozen=True)
class Timing:
    engine: Path
    tinker: Path | None
    device: str
    count: int | None
    goal: float

    def count_for(self, subject: Subject) -> int:
        return self.count or (10 if subject.periodic and self.device == "cpu" else 1000)

    def own_command(self, words: str) -> list[str]:
        program, *arguments = words.split()
        if program == "library":
            return [str(self.engine.with_name("time-library")), *arguments, self.device]
        device = [] if words.startswith(WITHOUT_DEVICE) else ["--device", self.device]
        return [str(self.engine), program, *arguments, *device]

    def prepare(self, job: Job, subject: Subject, frames: int, folder: Path) -> None:
        """State y of `bar` has the frames of state x, and half the ligand's electrostatics."""
        shutil.copytree(subject.folder, folder, dirs_exist_ok=True)
        key = (folder / "x.key").read_text() + job.key + "randomseed 1\n"
        if self.device == "cpu":
            key += "openmp-threads 1\n"
        (folder / "x.key").write_text(key)
        all_words = " ".join([job.words, *job.before])
        if "x.arc" in all_words:
            write_archive(folder, frames)
        if "y.arc 298" in all_words:
            os.link(folder / "x.arc", folder / "y.arc")
            (folder / "y.key").write_text(key + "ele-lambda 0.5\n")

    def cell(self, job: Job, subject: Subject) -> str:
        if subject.atoms > job.most_atoms or (job.needs_cell and not subject.periodic):
            return ""
        count = self.count_for(subject)
        count = max(count, min(1000, count * job.scale))
        values = {"n": count, "ps": f"{count * 0.002:g}", "goal": self.goal}
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            self.prepare(job, subject, count, folder)
            for words in job.before:
                cost(self.own_command(words.format(**values)), folder)
            seconds, memory = best_cost(self.own_command(job.words.format(**values)), folder)
            text = f"{seconds:.3g} s, {memory:.0f} MB"
            if self.tinker and job.tinker_words:
                program, *arguments = job.tinker_words.format(**values).split()
                theirs, _ = best_cost([str(self.tinker / program), *arguments], folder)
                text += f", **{theirs / seconds:.1f}×**"
        return text

    def rows(self, jobs: list[Job], system: Path | None) -> Iterator[str]:
        """A Markdown table. A ratio is Tinker's time over the engine's."""
        with tempfile.TemporaryDirectory() as name:
            root = Path(name)
            if system:
                subjects = [own_system(root / "own", system)]
            else:
                subjects = [water(root / size, copies) for size, copies in WATER.items()]
            titles = (f"{each.atoms:,} atoms, n = {self.count_for(each):,}" for each in subjects)
            yield f"| Job | {' | '.join(titles)} |"
            yield "|---|" + "--:|" * len(subjects)
            for job in jobs:
                yield f"| {job.name} | {' | '.join(self.cell(job, each) for each in subjects)} |"
