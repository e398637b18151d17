"""Run every cell on every build, with this Python and this ridgelib, and fail on any warning."""

import atexit
import gc
import json
import os
import sys
from importlib import import_module
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

KERNEL_OPTIONS = [
    # At the default level, ipykernel remarks on every page that its loopback link is plain TCP.
    "--log-level=ERROR",
    # sympy and matplotlib make many small objects, and a page is over before their litter matters.
    "--IPKernelApp.exec_lines=__import__('gc').set_threshold(200_000)",
]


def pin_kernel(app: Sphinx) -> None:
    """Put a kernel of our own ahead of any other that the machine calls python3."""
    search_path = [str(app.srcdir), *filter(None, [os.environ.get("PYTHONPATH")])]
    spec = {
        "argv": [sys.executable, "-m", "ipykernel", *KERNEL_OPTIONS, "-f", "{connection_file}"],
        "display_name": "Python 3",
        "language": "python",
        "env": {
            "PYTHONPATH": os.pathsep.join(search_path),
            "MPLBACKEND": "module://matplotlib_inline.backend_inline",
            "OMP_NUM_THREADS": "1",  # the other cores are running other pages
            "OPENBLAS_NUM_THREADS": "1",
        },
    }
    jupyter_path = Path(app.doctreedir, "jupyter")
    folder = jupyter_path / "kernels" / "python3"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "kernel.json").write_text(json.dumps(spec), encoding="utf-8")
    os.environ["JUPYTER_PATH"] = str(jupyter_path)
    # On a new machine matplotlib announces its font cache on stderr, which would fail a cell.
    import_module("matplotlib.font_manager")


def every_page(app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> set[str]:
    """Sphinx cannot see what a cell imports, so no page is ever up to date."""
    return env.found_docs


def setup(app: Sphinx) -> dict[str, bool]:
    # The effect of `-W --keep-going`: report every warning, then exit with an error.
    app.keep_going = True
    gc.set_threshold(200_000)  # as in the kernels
    atexit.register(gc.freeze)  # a last collection would take seconds, and gain nothing
    app.connect("builder-inited", pin_kernel)
    app.connect("env-get-outdated", every_page)
    return {"parallel_read_safe": True}
