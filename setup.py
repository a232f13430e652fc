"""Copies into a wheel the sources that Coset compiles on its user's machine."""

import shutil
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


def carried_files() -> list[Path]:
    """MANIFEST.in lists them, so that a source archive has them too."""
    rules = [line.split() for line in Path("MANIFEST.in").read_text().splitlines()]
    files = [Path(name) for rule, *names in rules if rule == "include" for name in names]
    folders = [Path(names[0]) for rule, *names in rules if rule == "graft"]
    return files + [file for folder in folders for file in folder.rglob("*") if file.is_file()]


class BuildWithSources(build_py):
    def run(self) -> None:
        super().run()
        if self.editable_mode:
            return
        carried = Path(self.build_lib) / "coset_soc/sources"
        shutil.rmtree(carried, ignore_errors=True)
        for file in carried_files():
            (carried / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, carried / file)


setup(cmdclass={"build_py": BuildWithSources}, options={"build": {"build_base": "build/wheel"}})
