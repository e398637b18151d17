"""Turn a zip of Python source into one of bytecode. Runs in Pyodide, whose bytecode it must be."""

import ast
import gc
import marshal
import warnings
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile, ZipInfo

UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # PEP 552: no source to compare


def drop_docstrings(node: ast.Module | ast.ClassDef | ast.FunctionDef) -> None:
    """They are a third of sympy. Python's own -OO would drop its assertions too."""
    match node.body:
        case [ast.Expr(ast.Constant(str()) as docstring), *_]:
            docstring.value = ""
    for child in node.body:
        if isinstance(child, ast.ClassDef | ast.FunctionDef):
            drop_docstrings(child)


def precompile(source: str, target: str) -> None:
    warnings.simplefilter("ignore")
    gc.disable()  # syntax trees are many small objects, with no cycles to collect
    with ZipFile(source) as sources, ZipFile(target, "w") as compiled:
        for name in sources.namelist():
            content = sources.read(name)
            if name.endswith(".py"):
                tree = ast.parse(content, name)
                # A reader may ask for help(rl.ridge), and numpy.ma reads its own docstrings.
                if not name.startswith(("ridgelib/", "numpy/")):
                    drop_docstrings(tree)
                name, content = f"{name}c", UNCHECKED + marshal.dumps(compile(tree, name, "exec"))
            compiled.writestr(ZipInfo(name), content)
