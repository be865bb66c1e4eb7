"""Fixtures of the tests that need other people's Python libraries, or that read the manual."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
ENGINE = Path(os.environ.get("POLMD_ENGINE", ROOT / "build/engine")).resolve()


@pytest.fixture
def example(tmp_path):
    """example("water-box") copies that folder of examples/ into tmp_path."""
    return lambda name: shutil.copytree(ROOT / "examples" / name, tmp_path, dirs_exist_ok=True)


@pytest.fixture
def engine(tmp_path):
    """engine("analyze system.xyz E") runs in tmp_path, must succeed, and returns its stdout."""

    def run(arguments):
        command = [ENGINE, *arguments.split()]
        done = subprocess.run(command, cwd=tmp_path, input="", capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run
