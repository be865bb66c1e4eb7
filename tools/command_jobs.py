"""What users wait for besides plain dynamics, as command lines."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Job:
    """In the words, {n} counts frames or steps, {ps} is their time and {goal} an RMS gradient."""

    name: str
    words: str
    tinker: str | None = None  # if it does the job by another program
    key: str = ""  # further lines of x.key
    before: tuple[str, ...] = ()  # commands of the engine that make its input
    scale: int = 1  # of {n}, for jobs that do little with a frame
    needs_cell: bool = False
    most_atoms: int = 10**9

    @property
    def tinker_words(self) -> str | None:
        in_tinkers_form = self.words.split()[0] in TINKER_PROGRAMS and "--" not in self.words
        return self.words if in_tinkers_form else self.tinker


TINKER_PROGRAMS = ("analyze", "bar", "dynamic", "minimize", "testgrad", "testvir")
NVT = "dynamic x.xyz {n} 2.0 {ps} 2 298"
EVERY_STEP = "dynamic x.xyz {n} 2.0 0.002 2 298"
NPT = "dynamic x.xyz {n} 2.0 {ps} 4 298 1"
TO_DCD = "convert x.arc x.dcd"
BAR = "bar 1 x.arc 298 y.arc 298 N"
FREE_ENERGY = "free-energy x.xyz --time-step 2 --equilibration 0 --time {ps} --sample-interval {ps}"
LIGAND = "ligand -1 3\n"
RESTRAINTS = "restrain-position -1 30 5\nrestrain-distance 31 34 5\nrestrain-angle 37 40 43 1\n"

JOBS = [
    Job("analyze, one frame", "analyze x.xyz E"),
    Job("analyze, frames", "analyze x.arc E"),
    Job("bar 1", BAR, key=LIGAND),
    Job("bar 2", "bar 2 x.bar 1 {n} 1 1 {n} 1", key=LIGAND, before=(BAR,), most_atoms=100),
    Job("minimize", "minimize x.xyz {goal}"),
    Job("testgrad, analytical", "testgrad x.xyz Y N N"),
    Job("testgrad, numerical", "testgrad x.xyz Y Y 0.00001 N", most_atoms=100),
    Job("testvir", "testvir x.xyz"),
    Job("read .arc", "analyze x.arc G", scale=10),
    Job("read .dcd", "analyze x.dcd x.xyz G", before=(TO_DCD,), scale=10),
    Job("convert .arc to .dcd", TO_DCD, "arcedit x.arc 7", scale=10),
    Job(
        "convert .dcd to .arc",
        "convert x.dcd y.arc",
        "arcedit x.dcd 8 x.xyz",
        before=(TO_DCD,),
        scale=10,
    ),
    Job("dynamic", NVT),
    Job("dynamic, .arc every step", EVERY_STEP),
    Job("dynamic, .dcd every step", EVERY_STEP, key="dcd-archive\n"),
    Job("dynamic, Bussi barostat", NPT, key="barostat bussi\n", needs_cell=True),
    Job("dynamic, constraints", NVT, key="freeze\nintegrator verlet\n"),
    Job("dynamic, restraints", NVT, key=RESTRAINTS),
    Job("dynamic, lambda", NVT, key=LIGAND + "ele-lambda 0\nvdw-lambda 0.7\n"),
    Job("replicas, four", "dynamic x.xyz --steps {n} --time-step 2 --temperature 298 --replicas 4"),
    Job("free-energy", FREE_ENERGY, key=LIGAND, most_atoms=10_000),
    Job("check", "check x.xyz"),
    Job("report", "report x.xyz", before=(EVERY_STEP,), key="nocoord\n"),
    Job("library, evaluations", "library evaluate {n}"),
    Job("library, steps", "library advance {n}"),
]
