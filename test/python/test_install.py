"""The installed tree and the package, each after a move to another folder."""

import os
import re
import subprocess

import pytest

from conftest import ENGINE, ROOT

BUILD = ENGINE.parent


def run(*command, **options):
    done = subprocess.run(command, input="", capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def figure(label, text):
    return float(re.search(rf"{label}[ :]+(\S+)", text)[1])


def install(folder):
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return folder / "first"


def unpack(folder):
    run("cpack", "-B", folder / "package", cwd=BUILD)
    (package,) = folder.glob("package/*.tar.gz")
    run("tar", "-xf", package, cwd=folder)
    (tree,) = folder.glob("polmd-*")
    return tree


@pytest.fixture(scope="module", params=[install, unpack])
def prefix(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param.__name__)
    return request.param(folder).rename(folder / "moved here")


def loaded_files(*command, cwd):
    """The shared libraries that a command starts."""
    trace = run(*command, cwd=cwd, env=os.environ | {"LD_DEBUG": "files"}).stderr
    return re.findall(r"calling init: (.*)", trace)


def test_the_example_runs_without_the_checkout(prefix, tmp_path):
    for file in (prefix / "share/polmd/examples/salt-water").iterdir():
        (tmp_path / file.name).write_bytes(file.read_bytes())
    arguments = ["dynamic", "system.xyz", "params.key", "--steps", "2", "--device", "cpu"]
    loaded = loaded_files(prefix / "bin/engine", *arguments, cwd=tmp_path)
    assert (tmp_path / "system.dyn").exists()
    assert any(file.startswith(str(prefix)) and "libpolmd-cpu" in file for file in loaded)
    assert not [file for file in loaded if re.search("libcu|libmpi", file)]
    assert not [file for file in loaded if file.startswith(str(ROOT))]


def test_parameters_come_from_the_installed_tree(prefix, example, tmp_path):
    example("argon")
    (tmp_path / "params.key").write_text("parameters absent\n")
    command = [prefix / "bin/engine", "analyze", "system.xyz", "params.key", "E"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert str(prefix / "share/polmd/params") in done.stderr


@pytest.mark.parametrize("name", ["analyze", "analyze9", "analyze.x"])
def test_tinkers_names_work(prefix, name, example, engine, tmp_path):
    example("water-dimer")
    arguments = "system.xyz -k params.key E"
    linked = run(prefix / "libexec/polmd" / name, *arguments.split(), cwd=tmp_path)
    assert linked.stdout == engine(f"analyze {arguments}")


def test_the_package_brings_its_libraries(prefix, example, tmp_path):
    example("water-dimer")
    command = [prefix / "bin/engine", "analyze", "system.xyz", "params.key", "E"]
    needed = [f for f in loaded_files(*command, cwd=tmp_path) if re.search("fmt|fftw|omp", f)]
    carried = {file.startswith(str(prefix)) for file in needed}
    assert carried == {prefix.parent.name.startswith("unpack")}


def test_a_program_builds_with_find_package(prefix, example, engine, tmp_path):
    example("water-dimer")
    source = prefix / "share/polmd/examples/library"
    run("cmake", "-S", source, "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)
    run("cmake", "--build", "build", cwd=tmp_path)
    (prefix / "share/polmd/params/only-here.prm").write_text("forcefield installed\n")
    expected = figure("Total Potential Energy", engine("analyze system.xyz params.key E"))
    with (tmp_path / "params.key").open("a") as key:
        key.write("parameters only-here\n")

    printed = run(tmp_path / "build/simulate", cwd=tmp_path).stdout
    assert figure("energy", printed) == pytest.approx(expected, abs=1e-4)
    assert figure("force", printed) != 0
    assert figure("kinetic", printed) > 0
