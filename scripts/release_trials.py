"""Uses each file of a release as its page says to. The battles that they fight must end on the tests' pinned hash."""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
import urllib.request
from pathlib import Path

import nuget
from release_builds import native
from release_tools import EXE, ROOT, SYSTEM, VERSION, ReleaseError, User, program_in, python_tool, run

FIGHT = [
    {"op": "load_pack", "built_in": "classic"},
    {"op": "start", "encounter": "marsh", "seed": 0},
    {"op": "ai", "until": "end"},
    {"op": "hash"},
]
REQUESTS = "".join(json.dumps(request) + "\n" for request in FIGHT)


def expect(wanted: str, printed: str) -> None:
    if wanted not in printed:
        raise ReleaseError(f"expected `{wanted}`, and got:\n{printed[-2000:]}")


def expect_pinned_hash(printed: str) -> None:
    pinned = (ROOT / "crates/affray-packs/tests/hashes.txt").read_text("utf-8").splitlines()
    [from_seed_0] = [line.split()[2] for line in pinned if line.startswith("classic marsh ")]
    expect(from_seed_0, printed)


def readme_code(language: str) -> str:
    readme = (ROOT / "bindings" / language / "README.md").read_text("utf-8")
    first: str = re.findall(rf"^```{language}\n(.*?)^```$", readme, re.DOTALL | re.MULTILINE)[0]
    return first


def command(user: User, archive: Path) -> None:
    affray = user.unpack(archive) / f"affray{EXE}"
    expect(f"affray {VERSION}", user.run(affray, "--version"))
    expect_pinned_hash(user.run(affray, "session", given=REQUESTS))
    user.run(affray, "new", "my-game")
    expect("my-game is valid", user.run(affray, "check", "my-game"))
    user.run(affray, "sim", "my-game", "--battles", "100", "--report", "report.html")
    expect("<svg", (user.home / "report.html").read_text("utf-8"))
    expect("<script", arena_page(user, affray))


def arena_page(user: User, affray: Path) -> str:
    serve = [str(affray), "serve", "my-game", "--port", "0", "--data", "data"]
    with subprocess.Popen(serve, cwd=user.home, env=user.env, stdout=subprocess.PIPE, encoding="utf-8") as server:
        # If the address never comes, this ends the wait for it.
        patience = threading.Timer(60, server.kill)
        patience.start()
        try:
            for line in server.stdout or []:
                if address := re.search(r"http://\S+/arena", line):
                    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                    with direct.open(address[0], timeout=30) as page:
                        return str(page.read(), "utf-8")
        finally:
            patience.cancel()
            server.kill()
    raise ReleaseError("`affray serve` gave no address for the arena")


def wheel(user: User, file: Path) -> None:
    user.env |= {
        name: str(user.home / name)
        for name in ("PIPX_HOME", "PIPX_BIN_DIR", "PIPX_MAN_DIR", "UV_CACHE_DIR", "UV_TOOL_DIR")
    }
    user.run(python_tool("pipx"), "install", "--quiet", "--python", sys.executable, file)
    expect_pinned_hash(user.run(user.home / "PIPX_BIN_DIR" / f"affray{EXE}", "session", given=REQUESTS))

    uvx = python_tool("uv").with_name(f"uvx{EXE}")
    expect_pinned_hash(
        user.run(uvx, "--offline", "--python", sys.executable, "--from", file, "affray", "session", given=REQUESTS)
    )

    user.run(sys.executable, "-m", "venv", "venv")
    python = program_in(user.home / "venv", "python")
    user.run(python, "-m", "pip", "install", "--no-index", "--disable-pip-version-check", file)
    user.run(python, "-", given=readme_code("python"))
    fight = f"import affray\nsession = affray.Session()\nprint([session.ask(request) for request in {FIGHT}][-1])"
    expect_pinned_hash(user.run(python, "-", given=fight))


def c_library(user: User, archive: Path) -> None:
    folder = user.unpack(archive)
    lib, source, program = folder / "lib", folder / "example.c", folder / f"example{EXE}"
    source.write_text(source.read_text("utf-8").replace(r"\"seed\":7", r"\"seed\":0"), "utf-8")
    linkings: list[list[str | Path]]
    if SYSTEM == "windows":
        user.env["PATH"] += os.pathsep + str(lib)
        linkings = [[lib / "affray_c.dll.lib"]]
    else:
        system = ["-liconv"] if SYSTEM == "macos" else ["-lpthread", "-ldl", "-lm"]
        linkings = [["-L", lib, "-laffray_c", f"-Wl,-rpath,{lib}"], [lib / "libaffray_c.a", *system]]
    compiler = os.environ.get("CC", "clang" if SYSTEM == "windows" else "cc")
    for linking in linkings:
        user.run(compiler, source, "-I", folder / "include", *linking, "-o", program)
        expect_pinned_hash(user.run(program))


def nuget_package(user: User, package: Path) -> None:
    user.env |= nuget.QUIET | {"NUGET_PACKAGES": str(user.home / "packages")}
    shutil.copy(package, nuget.use_only_feed(user.home))
    user.run("dotnet", "new", "console", "--output", "game")
    user.run("dotnet", "add", "game", "package", "Affray", "--version", VERSION)
    asks = "".join(f"Console.WriteLine(session.Ask({json.dumps(line)}));\n" for line in REQUESTS.splitlines())
    (user.home / "game/Program.cs").write_text(readme_code("csharp") + asks, "utf-8")
    printed = user.run("dotnet", "run", "--project", "game")
    expect("takes", printed)
    expect_pinned_hash(printed)


def npm_package(user: User, package: Path) -> None:
    (user.home / "package.json").write_text("{}")
    user.run("npm", "install", "--offline", "--no-audit", package)
    asks = f"console.log({json.dumps(FIGHT)}.map((request) => session.ask(request)).at(-1));"
    printed = user.run("node", "--input-type=module", given=readme_code("js") + asks)
    expect("takes", printed)
    expect_pinned_hash(printed)


def workbench(user: User, page: Path) -> None:
    # Its figures are compared with the command's.
    env = user.env | {
        "AFFRAY_WORKBENCH": str(shutil.copy(page, user.home)),
        "AFFRAY_BINARY": str(native() / f"affray{EXE}"),
    }
    run("node", "--test", "browser/standalone.test.js", cwd=ROOT / "crates/affray-web", env=env)
