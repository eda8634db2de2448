"""Packs the C# binding, for scripts/release and scripts/test-bindings.

    python3 scripts/nuget.py FOLDER LIBRARY      copies the binding to FOLDER, and packs it with this system's library

The package is left in FOLDER/feed, which is the only source of packages for the projects in FOLDER.
"""

import os
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from release_tools import PLATFORM, ROOT, VERSION, ReleaseError, run

# No build server stays behind, and nothing is reported to anyone.
QUIET = {
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "DOTNET_NOLOGO": "1",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
    "MSBUILDDISABLENODEREUSE": "1",
    "UseSharedCompilation": "false",
}


def use_only_feed(folder: Path) -> Path:
    """Makes an empty feed, and has the projects in `folder` take their packages from nowhere else."""
    sources = '<packageSources><clear /><add key="feed" value="feed" /></packageSources>'
    (folder / "nuget.config").write_text(f"<configuration>{sources}</configuration>\n")
    (folder / "feed").mkdir()
    return folder / "feed"


def pack(folder: Path, libraries: Mapping[str, Path], is_offline: bool = False) -> Path:
    """`libraries` has the shared library of each platform, such as `windows-x64`."""
    shutil.copytree(ROOT / "bindings/csharp", folder, ignore=shutil.ignore_patterns("bin", "obj", "runtimes", "feed"))
    for platform, library in libraries.items():
        native = folder / "runtimes" / platform.replace("windows", "win").replace("macos", "osx") / "native"
        native.mkdir(parents=True)
        shutil.copy(library, native)
    env = os.environ | QUIET
    try:
        run("dotnet", "restore", "Affray.csproj", *(["--source", "."] if is_offline else []), cwd=folder, env=env)
    except ReleaseError:
        # What is published must reach Unity and Godot, whose .NET is older than this SDK's.
        if "AFFRAY_NEEDS_NETSTANDARD" in env:
            raise
        major = run("dotnet", "--version", cwd=folder, env=env).split(".")[0]
        env["AffrayTarget"] = f"net{major}.0"
        print(f"This SDK cannot get the reference pack for netstandard2.1, so the package is for net{major}.0 only.")
        feed = use_only_feed(folder)
        run("dotnet", "restore", "Affray.csproj", cwd=folder, env=env)
    else:
        feed = use_only_feed(folder)
    run("dotnet", "pack", "Affray.csproj", "--no-restore", "--output", feed, cwd=folder, env=env)
    return feed / f"Affray.{VERSION}.nupkg"


if __name__ == "__main__":
    pack(Path(sys.argv[1]), {PLATFORM: Path(sys.argv[2])}, is_offline=True)
