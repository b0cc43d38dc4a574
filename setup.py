"""Puts the program into the Python package.

By default make builds it, against the system's libraries. `make wheel` sets LIFEGIF_BUNDLE to an unpacked bundle, which
is taken in its place, and LIFEGIF_PLATFORM to the wheel's tag.
"""
import os
import re
import shutil
import subprocess
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

try:
    from setuptools.command.bdist_wheel import bdist_wheel
except ImportError:
    from wheel.bdist_wheel import bdist_wheel


def make_program(work: Path, target: Path) -> None:
    if not shutil.which("make"):
        raise SystemExit("lifegif is built by make, which is missing. Install it, or install lifegif's wheel.")
    goal = work / "lifegif"
    if subprocess.run(["make", f"-j{os.cpu_count() or 1}", f"BUILD={work}", f"BINARY={goal}", goal]).returncode:
        raise SystemExit("lifegif could not be built, for the reason above. Its wheel needs no compiler.")
    target.mkdir(parents=True)
    shutil.copy(goal, target)


class BuildWithProgram(build_py):
    def run(self) -> None:
        package = Path(self.build_lib, "lifegif")
        shutil.rmtree(package, ignore_errors=True)
        super().run()
        if "LIFEGIF_BUNDLE" in os.environ:
            shutil.copytree(os.environ["LIFEGIF_BUNDLE"], package, dirs_exist_ok=True)
        else:
            make_program(Path("build", "for-python"), package / "bin")


class ForOnePlatform(Distribution):
    def has_ext_modules(self) -> bool:
        return True


class WheelForAnyPython(bdist_wheel):
    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", os.environ.get("LIFEGIF_PLATFORM") or super().get_tag()[2]


setup(version=re.findall(r'LIFEGIF_VERSION "(.*)"', Path("src/base/version.h").read_text())[0],
      distclass=ForOnePlatform, cmdclass={"build_py": BuildWithProgram, "bdist_wheel": WheelForAnyPython})
