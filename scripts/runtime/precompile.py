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


def bytecode(name: str, source: bytes) -> bytes:
    # A reader may ask for help(rl.ridge), and numpy.ma reads its own docstrings.
    if name.startswith(("ridgelib/", "numpy/")):
        return UNCHECKED + marshal.dumps(compile(source, name, "exec"))
    drop_docstrings(tree := ast.parse(source, name))
    return UNCHECKED + marshal.dumps(compile(tree, name, "exec"))


def precompile(source: str, target: str) -> None:
    warnings.simplefilter("ignore")
    gc.disable()  # syntax trees are many small objects, with no cycles to collect
    with ZipFile(source) as sources, ZipFile(target, "w") as compiled:
        for name in sources.namelist():
            content = sources.read(name)
            if name.endswith(".py"):
                name, content = f"{name}c", bytecode(name, content)
            compiled.writestr(ZipInfo(name), content)
