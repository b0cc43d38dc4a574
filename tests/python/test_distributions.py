"""The bundle, the wheel, pip's own builds and the Action, each used with its source gone."""
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from conftest import BINARY, ROOT, needs

pytestmark = [pytest.mark.bulk, needs("patchelf", "dpkg-query", "git")]
# Without optimizing, a build takes a third of the time. pip gets its back end from Debian's folder of wheels.
ENVIRONMENT = {key: value for key, value in os.environ.items() if not key.startswith(("MAKE", "MFLAGS", "PIP_"))} | {
    "CFLAGS": "-O0", "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "/usr/share/python-wheels", "PIP_NO_CACHE_DIR": "1"}
for inherited in "BUILD", "BINARY", "ASSERTIONS":
    ENVIRONMENT.pop(inherited, None)
FIGURE = "gosper-gun", "--style", "book", "--label", "--format", "pdf", "-o", "-"
ACTIONLINT = shutil.which("actionlint", path=f"{os.environ['PATH']}:{ROOT}/build/tools/bin")


def run(*words, cwd, env=None, status=0):
    result = subprocess.run(list(map(str, words)), cwd=cwd, env=ENVIRONMENT | (env or {}), capture_output=True)
    assert result.returncode == status, (result.stdout + result.stderr).decode()[-3000:]
    return result.stdout if status == 0 else result.stdout + result.stderr


@pytest.fixture
def source(tmp_path):
    leave_out = shutil.ignore_patterns(".git", "build", "node_modules", "__pycache__", "*.egg-info", "lifegif-*")
    copy = Path(shutil.copytree(ROOT, tmp_path / "source", ignore=leave_out))
    (copy / "lifegif").unlink(missing_ok=True)
    return copy


def install(tmp_path, what, **options):
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    return run("venv/bin/pip", "install", "-v", "--no-deps", what, cwd=tmp_path, **options)


def assert_package_works(tmp_path):
    """The fresh environment gets this one's NumPy, and nothing else of it."""
    shutil.rmtree(tmp_path / "source")
    next(tmp_path.glob("venv/lib/*/site-packages")).joinpath("numpy").symlink_to(Path(np.__file__).parent)
    assert run("venv/bin/lifegif", *FIGURE, cwd=tmp_path) == run(BINARY, *FIGURE, cwd=tmp_path)
    script = ("import importlib.metadata, lifegif, numpy; "
              "print(importlib.metadata.version('lifegif'), lifegif.animate(numpy.eye(5)[None].repeat(7, 0)).frames)")
    version = run(BINARY, "--version", cwd=tmp_path).split()[1]
    assert run("venv/bin/python", "-c", script, cwd=tmp_path).split() == [version, b"7"]


def test_the_bundle_and_the_wheel_carry_their_libraries(tmp_path, source):
    run("make", "-j2", "wheel", cwd=source)
    [bundle], [wheel] = source.glob("lifegif-*-linux-*.tar.gz"), source.glob("*.whl")
    assert re.fullmatch(r"lifegif-[\d.]+-py3-none-manylinux_2_\d+_\w+\.whl", wheel.name)
    assert max(bundle.stat().st_size, wheel.stat().st_size) < 8e6
    (tmp_path / "a folder").mkdir()
    run("tar", "-xf", bundle, "--strip-components", 1, cwd=tmp_path / "a folder")
    install(tmp_path, wheel)
    assert_package_works(tmp_path)
    for program in tmp_path / "a folder/bin/lifegif", next(tmp_path.glob("venv/lib/*/*/lifegif/bin/lifegif")):
        assert run(program, *FIGURE, cwd="/") == run(BINARY, *FIGURE, cwd="/")
        foreign = re.findall(rb"(\S+) => (?!" + re.escape(bytes(tmp_path)) + b")", run("ldd", program, cwd="/"))
        assert set(foreign) <= {b"libc.so.6", b"libm.so.6"}
        licences = program.parents[1] / "licenses"
        for line in (licences / "packages.txt").read_text().splitlines():
            assert (licences / f"{line.split()[0]}.txt").stat().st_size > 500


def test_pip_builds_a_source_distribution(tmp_path, source):
    run(sys.executable, "-m", "build", "--sdist", "--no-isolation", "--outdir", tmp_path, source, cwd=tmp_path)
    install(tmp_path, next(tmp_path.glob("lifegif-*.tar.gz")))
    assert_package_works(tmp_path)


def test_pip_builds_from_a_git_url(tmp_path, source):
    run("git", "init", "-q", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-qm", "All", cwd=source)
    install(tmp_path, f"git+{source.as_uri()}")
    assert_package_works(tmp_path)


def test_pip_names_a_library_that_is_missing(tmp_path, source):
    assert b"The library libpng is missing" in install(tmp_path, source, env={"PKG_CONFIG_LIBDIR": "/none"}, status=1)


def run_action(source, runner, cache, args, status=0):
    """Does what a runner does with each step. Returns the log and the PATH's new folders."""
    steps = pytest.importorskip("yaml").safe_load((source / "action.yml").read_text())["runs"]["steps"]
    work, output, path = runner / "work", runner / "output", runner / "path"
    work.mkdir(parents=True)
    values = {"inputs.args": args, "runner.temp": str(runner)}
    environment = {"RUNNER_TEMP": str(runner), "GITHUB_ACTION_PATH": str(source), "GITHUB_OUTPUT": str(output),
                   "GITHUB_PATH": str(path)}

    def filled(text):
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda found: values[found[1]], text)

    log = b""
    for step in steps:
        if "uses" in step:
            cached, folder = cache / filled(step["with"]["key"]), filled(step["with"]["path"])
            if cached.exists():
                shutil.copytree(cached, folder)
        elif args or "if" not in step:
            own = {name: filled(value) for name, value in step.get("env", {}).items()}
            log += run("bash", "-eo", "pipefail", "-c", filled(step["run"]), cwd=work, env=environment | own,
                       status=status if step is steps[-1] else 0)
        for line in output.read_text().splitlines() if "id" in step else []:
            values[f"steps.{step['id']}.outputs.{line.partition('=')[0]}"] = line.partition("=")[2]
    if not cached.exists():
        shutil.copytree(folder, cached)
    return log, path.read_text().split()


def test_the_action_builds_once_and_gives_its_args_to_no_shell(tmp_path, source):
    log, [folder] = run_action(source, tmp_path / "cold", tmp_path / "cache", "")
    assert b"CC src" in log and run(f"{folder}/lifegif", *FIGURE, cwd="/") == run(BINARY, *FIGURE, cwd="/")
    title = "$(touch x) `touch y` ; * $HOME"
    log, _ = run_action(source, tmp_path / "warm", tmp_path / "cache", f"glider --title '{title}'\n-o \"a b;.svg\"")
    [picture] = (tmp_path / "warm/work").iterdir()
    assert b"CC src" not in log and picture.name == "a b;.svg" and title in picture.read_text()
    run_action(source, tmp_path / "stale", tmp_path / "cache", "glider -o a.gif --check", status=3)


@pytest.mark.skipif(not ACTIONLINT, reason="not installed: actionlint")
def test_actionlint_passes_on_the_action_and_the_workflows(source):
    """It reads an action through a workflow that uses it."""
    [recipe] = re.findall(r"```yaml\n(on:.*?)```", (ROOT / "docs/recipes.md").read_text(), re.S)
    recipe = re.sub(r"OWNER/lifegif@\w+", "./", recipe)
    (source / ".github/workflows/recipe.yml").write_text(recipe)
    run("git", "init", "-q", cwd=source)
    run(ACTIONLINT, cwd=source)
    (source / ".github/workflows/recipe.yml").write_text(recipe.replace("args:", "x:"))
    assert b'input "x" is not defined' in run(ACTIONLINT, cwd=source, status=1)
