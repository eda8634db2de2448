"""What the builds and the trials of scripts/release share: this system's names, and running programs."""

import os
import platform
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
VERSION: str = tomllib.loads((ROOT / "Cargo.toml").read_text("utf-8"))["workspace"]["package"]["version"]

SYSTEM = {"Darwin": "macos"}.get(platform.system(), platform.system().lower())
PROCESSOR = {"x86_64": "x64", "amd64": "x64", "aarch64": "arm64"}.get(
    platform.machine().lower(), platform.machine().lower()
)
PLATFORM = f"{SYSTEM}-{PROCESSOR}"
EXE = ".exe" if SYSTEM == "windows" else ""
SHARED_LIBRARY = {"windows": "affray_c.dll", "macos": "libaffray_c.dylib", "linux": "libaffray_c.so"}


class ReleaseError(Exception):
    """A step failed, and this says which."""


def run(*command: str | Path, cwd: Path = ROOT, env: Mapping[str, str] = os.environ, given: str = "") -> str:
    """Gives what the program printed. Its errors and its progress go straight to the terminal."""
    # Windows would look on this process's PATH and not in `env`, and would not find npm.cmd.
    program = shutil.which(command[0], path=env["PATH"])
    if program is None:
        raise ReleaseError(f"`{command[0]}` is needed, and was not found")
    done = subprocess.run(
        [program, *command[1:]],
        cwd=cwd,
        env=env,
        input=given,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode != 0:
        raise ReleaseError(f"`{' '.join(map(str, command))}` failed with {done.returncode}\n{done.stdout}")
    return done.stdout


def program_in(environment: Path, name: str) -> Path:
    """A program of a Python virtual environment."""
    return environment / ("Scripts" if SYSTEM == "windows" else "bin") / (name + EXE)


@cache
def python_tool(name: str) -> Path:
    """Installs one tool, at the version in requirements-release.txt."""
    tools = TARGET / "release-tools"
    if not tools.exists():
        run(sys.executable, "-m", "venv", tools)
    pins = Path(__file__).with_name("requirements-release.txt")
    run(program_in(tools, "pip"), "install", "--quiet", "--disable-pip-version-check", "--constraint", pins, name)
    return program_in(tools, name)


class User:
    """Someone who has an empty folder, and this computer's programs but for Rust."""

    def __init__(self, home: Path) -> None:
        self.home = home
        home.mkdir()
        self.env = {
            key: value for key, value in os.environ.items() if not key.startswith(("CARGO", "RUST", "PYTHONPATH"))
        }
        self.env["PATH"] = os.pathsep.join(
            self._without_rust(Path(folder), place) for place, folder in enumerate(os.get_exec_path())
        )

    def _without_rust(self, folder: Path, place: int) -> str:
        if not any(shutil.which(name, path=folder) for name in ("cargo", "rustc")):
            return str(folder)
        stand_in = self.home.with_name(f"path-{place}")
        stand_in.mkdir()
        # A system's package manager puts Rust in one folder with everything else. On Windows it has its own.
        if SYSTEM != "windows":
            for program in folder.iterdir():
                if not program.name.startswith(("cargo", "rust")):
                    (stand_in / program.name).symlink_to(program)
        return str(stand_in)

    def run(self, *command: str | Path, given: str = "") -> str:
        return run(*command, cwd=self.home, env=self.env, given=given)

    def unpack(self, archive: Path) -> Path:
        return unpack(archive, self.home)


def unpack(archive: Path, into: Path) -> Path:
    """Gives the one folder that the archive holds."""
    shutil.unpack_archive(archive, into)
    return into / archive.name.removesuffix(".zip").removesuffix(".tar.gz")
