"""Starter code, and the scripts that add the runtime and serve the site."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from answers.starters import exercises_in

SCRIPTS = Path(__file__).parents[2] / "scripts"


def exercise(chapter, answer, solution):
    cells = [new_code_cell(chapter), new_code_cell(answer, metadata={"tags": ["answer"]})]
    cells += [new_markdown_cell("```{solution-start} ex-a\n```"), new_code_cell(solution)]
    (found,) = exercises_in(new_notebook(cells=cells))
    return found


def test_a_starter_holds_what_the_solution_needs_and_no_more():
    chapter = "from math import e, pi\nw = 1\nw = 2\nv = [pi]\nv.append(w)\nunused = 3\nmine = 4"
    solution = "mine = 5\ntotal = sum(v) + mine\ncheck('a', total)\nunused"
    found = exercise(chapter, "total = ...\ncheck('a', total)", solution)
    assert found.setup().splitlines()[3:] == [
        "from math import pi",
        "w = 2",
        "v = [pi]",
        "v.append(w)",
    ]


def test_arithmetic_needs_no_starter():
    assert exercise("w = 1", "b = ...\ncheck('a', b)", "b = 4 / 6\ncheck('a', b)").setup() == ""


def test_a_functions_arguments_are_not_taken_from_the_chapter():
    found = exercise(
        "X = 1", "def f(X):\n    ...\ncheck('a', f)", "def f(X):\n    return X\ncheck('a', f)"
    )
    assert (found.function, found.skeleton()) == ("f", "import numpy as np\n\ndef f(X):\n    ...")


@pytest.mark.parametrize(("options", "code"), [([], 0), (["--required"], 1)])
def test_without_npm_the_build_says_so(tmp_path, options, code):
    shutil.copytree(SCRIPTS, tmp_path / "scripts")
    (tmp_path / "site/runtime").mkdir(parents=True)
    command = [sys.executable, tmp_path / "scripts/build_runtime.py", tmp_path / "site", *options]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PATH": ""})
    assert done.returncode == code and "npm is not installed" in done.stderr
    assert not (tmp_path / "site/runtime").exists()


def test_working_ahead_leaves_the_message_about_npm_to_the_end_of_the_build(tmp_path):
    shutil.copytree(SCRIPTS, tmp_path / "scripts")
    command = [sys.executable, tmp_path / "scripts/build_runtime.py", "--ahead"]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PATH": ""})
    assert (done.returncode, done.stderr) == (0, "")


def test_the_site_is_served_on_the_loopback_address(tmp_path):
    command = [sys.executable, SCRIPTS / "serve.py", tmp_path, "--port"]
    assert "make book" in subprocess.run([*command, "0"], capture_output=True, text=True).stderr
    for name in ("index.html", "worker.mjs"):
        (tmp_path / name).write_text("text")
    with subprocess.Popen([*command, "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(word for word in server.stdout.readline().split() if "//" in word)
            assert address.startswith("http://127.0.0.1:")
            with urlopen(f"{address}worker.mjs") as response:
                assert response.headers["Content-Type"] == "text/javascript"
        finally:
            server.terminate()
