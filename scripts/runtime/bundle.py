"""Slim the runtime and compile it ahead of time, into the parts that the page's worker loads."""

import gzip
import hashlib
import json
import os
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from .download import CACHE, NUMPY, PYODIDE, ROOT, lock_file, pyodide, run, scratch_folder, wheel

HERE = Path(__file__).parent
Files = dict[str, bytes]

#: What no checker imports and no exercise needs.
LEFT_OUT = re.compile(
    r"""(.*/)?(tests|benchmarks|__pycache__)/ | .*\.(pyi|pxd|h|a|c|pc|ini|ipynb)$
    | [^/]*\.(dist-info|data)/ | isympy
    | (http|xml|xmlrpc|wsgiref|dbm|multiprocessing)/ | _pyrepl/(?!__init__|pager)
    | (pdb|doctest|mailbox|pickletools|imaplib)\.py
    | encodings/(cp(?!437)|mac_|iso|euc|koi)
    | numpy/(f2py|_pyinstaller|random/_examples|_core/\w+_tests\.(?!py))
    | sympy/(categories|crypto|diffgeom|holonomic|liealgebras|stats|testing|vector)/
    | sympy/parsing/(autolev|c|fortran|latex)/
    | sympy/physics/(?!units/)\w+/
    | ridgelib/plots/""",
    re.VERBOSE,
)


def wheels() -> dict[str, Path]:
    """The pure packages have the versions that built the book, so verdicts are the same."""
    pins = {name: version(name) for name in ("sympy", "mpmath", "lark")} | {"numpy": NUMPY}
    return {name: wheel(name, pin) for name, pin in pins.items()}


def parts() -> dict[str, Path]:
    """Each part as a gzipped file, whose name changes whenever its content does."""
    core, packages = pyodide(), wheels()
    numpy = packages.pop("numpy")
    own = {path.relative_to(ROOT).as_posix(): path for path in ROOT.glob("ridgelib/**/*.*")}
    own |= {path.name: path for path in (HERE / "worker").glob("*.py")}
    contents: dict[str, bytes | Files] = {
        "library": _unzipped(core / "python_stdlib.zip", *packages.values()),  # the slowest
        "numpy": _unzipped(numpy),
        "ridgelib": {name: path.read_bytes() for name, path in own.items() if _kept(name)},
        "loader": (core / "pyodide.mjs").read_bytes(),
        "module": (core / "pyodide.asm.mjs").read_bytes(),
        "lock": json.dumps(lock_file() | {"packages": {}}).encode(),
        "wasm": (core / "pyodide.asm.wasm").read_bytes(),
    }
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(zip(contents, pool.map(_part, contents, contents.values()), strict=True))


def licences() -> Iterator[str]:
    yield (
        f"Pyodide {PYODIDE} is under the Mozilla Public License 2.0, with its source at "
        "https://github.com/pyodide/pyodide. It holds Python, under the PSF License: "
        "https://docs.python.org/3/license.html."
    )
    for path in wheels().values():
        with ZipFile(path) as archive:
            for name in filter(re.compile(r".*\.dist-info/.*LICENSE").match, archive.namelist()):
                yield f"{name}\n\n{archive.read(name).decode()}"


def _kept(name: str) -> bool:
    return not (name.endswith("/") or LEFT_OUT.match(name))


def _unzipped(*paths: Path) -> Files:
    files: Files = {}
    for path in paths:
        with ZipFile(path) as archive:
            files |= {name: archive.read(name) for name in filter(_kept, archive.namelist())}
    return files


def _part(name: str, content: bytes | Files) -> Path:
    """The browser unpacks gzip itself, so the download is small on a server that does not."""
    with scratch_folder() as scratch:
        file = Path(scratch, "part")
        if isinstance(content, bytes):
            file.write_bytes(content)
        else:
            with ZipFile(file, "w") as archive:
                for member in sorted(content):
                    archive.writestr(ZipInfo(member), content[member])
        recipe = PYODIDE.encode() + b"".join(
            map(Path.read_bytes, sorted(HERE.glob("precompile.*")))
        )
        digest = hashlib.sha256(recipe + file.read_bytes()).hexdigest()
        # Not .gz, which some servers would announce as an encoding for the browser to undo.
        target = CACHE / f"{name}-{digest[:12]}.bin"
        if not target.exists():
            if not isinstance(content, bytes):
                run("node", HERE / "precompile.mjs", pyodide(), file)
            file.write_bytes(gzip.compress(file.read_bytes(), mtime=0))
            for stale in CACHE.glob(f"{name}-*.bin"):
                stale.unlink()
            file.rename(target)
    return target
