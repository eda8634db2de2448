"""Makes each file of a release. Each function gets an empty folder, and gives the file that it made there."""

import html
import json
import os
import platform
import shutil
import sys
from functools import cache
from pathlib import Path

import nuget
from release_tools import (
    DIST,
    EXE,
    PLATFORM,
    ROOT,
    SHARED_LIBRARY,
    SYSTEM,
    TARGET,
    VERSION,
    ReleaseError,
    python_tool,
    run,
    unpack,
)

CARGO_ENV = os.environ | {"CARGO_PROFILE_RELEASE_STRIP": "symbols"}
NOTICES = "THIRD-PARTY-LICENSES.txt"


@cache
def native() -> Path:
    """Builds the command and the C library. Apart, their features would differ, and the engine be compiled twice."""
    run("cargo", "build", "--locked", "--release", "-p", "affray-cli", "-p", "affray-c", env=CARGO_ENV)
    return TARGET / "release"


def notices(*crates: str) -> str:
    """The licences of other people's crates that are compiled into these, each text once."""
    chosen = [word for crate in crates for word in ("-p", crate)]
    tree = run("cargo", "tree", "--locked", *chosen, "--edges", "normal,no-proc-macro", "--prefix", "none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(
        run("cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", "host-tuple")
    )
    users: dict[str, list[str]] = {}
    for package in metadata["packages"]:
        if package["source"] and (package["name"], f"v{package['version']}") in used:
            files = sorted(file for file in Path(package["manifest_path"]).parent.iterdir() if file.is_file())
            texts = [
                file.read_text("utf-8", "replace").strip()
                for file in files
                if file.name.upper().startswith(("LICEN", "COPY", "NOTICE"))
            ]
            for text in texts or ["Its source comes with no licence file."]:
                users.setdefault(text, []).append(f"{package['name']} {package['version']} ({package['license']})")
    return "".join("\n".join(["=" * 80, *names, "", text, "", ""]) for text, names in users.items())


def archive(folder: Path, crate: str) -> Path:
    for licence in ROOT.glob("LICENSE-*"):
        shutil.copy(licence, folder)
    (folder / NOTICES).write_text(notices(crate), "utf-8")
    return Path(shutil.make_archive(str(folder), "zip" if SYSTEM == "windows" else "gztar", folder.parent, folder.name))


def command(work: Path) -> Path:
    folder = work / f"affray-{VERSION}-{PLATFORM}"
    folder.mkdir()
    shutil.copy(native() / f"affray{EXE}", folder)
    return archive(folder, "affray-cli")


def wheel(work: Path) -> Path:
    program = native() / f"affray{EXE}"
    # maturin would go by the module alone, and the command may need a later glibc than that does.
    oldest = ["--compatibility", f"manylinux_{platform.libc_ver()[1].replace('.', '_')}"] if SYSTEM == "linux" else []
    options: list[str | Path] = [
        "--locked",
        "--release",
        "--interpreter",
        sys.executable,
        "--out",
        work / "bare",
        *oldest,
    ]
    run(python_tool("maturin"), "build", *options, cwd=ROOT / "bindings/python", env=CARGO_ENV)
    run(python_tool("wheel"), "unpack", *(work / "bare").glob("*.whl"), "--dest", work)
    folder = work / f"affray-{VERSION}"
    scripts = folder / f"affray-{VERSION}.data/scripts"
    scripts.mkdir(parents=True)
    shutil.copy(program, scripts)
    (folder / f"affray-{VERSION}.dist-info/licenses" / NOTICES).write_text(
        notices("affray-cli", "affray-python"), "utf-8"
    )
    run(python_tool("wheel"), "pack", folder, "--dest-dir", work)
    [made] = work.glob("*.whl")
    return made


def c_library(work: Path) -> Path:
    folder = work / f"affray-c-{VERSION}-{PLATFORM}"
    if SYSTEM == "windows":
        shutil.copytree(ROOT / "bindings/c/include", folder / "include")
        (folder / "lib").mkdir()
        for name in ("affray_c.dll", "affray_c.dll.lib", "affray_c.lib"):
            shutil.copy(native() / name, folder / "lib")
    else:
        run(ROOT / "bindings/c/install", folder, native())
    shutil.copy(ROOT / "bindings/c/example.c", folder)
    return archive(folder, "affray-c")


def nuget_package(work: Path) -> Path:
    """With the library of every system whose archive is in dist/."""
    libraries = {}
    for found in sorted(DIST.glob(f"affray-c-{VERSION}-*")):
        folder = unpack(found, work)
        *_, system, processor = folder.name.split("-")
        libraries[f"{system}-{processor}"] = folder / "lib" / SHARED_LIBRARY[system]
    if PLATFORM not in libraries:
        raise ReleaseError(f"dist/ has no C library for {PLATFORM}; run `scripts/release c nuget`")
    print("With the libraries for", ", ".join(libraries), flush=True)
    return nuget.pack(work / "csharp", libraries)


def npm_package(work: Path) -> Path:
    run("npm", "ci", cwd=ROOT / "bindings/js")
    run("npm", "pack", "--pack-destination", work, cwd=ROOT / "bindings/js")
    return work / f"affray-{VERSION}.tgz"


def workbench(work: Path) -> Path:
    page = work / "affray-workbench.html"
    run("npm", "ci", cwd=ROOT / "crates/affray-web")
    run("node", "standalone/build.js", page, cwd=ROOT / "crates/affray-web")
    licences = f'<template id="licences">{html.escape(notices("affray-workbench"))}</template>\n</body>'
    page.write_bytes(licences.encode().join(page.read_bytes().rsplit(b"</body>", 1)))
    return page
