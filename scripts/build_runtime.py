"""Add to a built site the Python that checks formulas, working and code in the browser."""

import argparse
import json
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from runtime.bundle import licences, parts
from runtime.download import Unavailable

WITHOUT = """
The site was built without Python for the browser, because {reason}
The book can be read, and numbers and choices are checked. Formulas, working and code are not.
Mend that, and run `make book` again.
"""


def build(site: Path) -> None:
    folder = site / "runtime"
    shutil.rmtree(folder, ignore_errors=True)  # an older ridgelib must not judge this book
    made = parts()
    folder.mkdir()
    for path in made.values():
        shutil.copy(path, folder)
    (folder / "licences.txt").write_text("\n\n\n".join(licences()), encoding="utf-8")
    listing = {name: {"file": p.name, "size": p.stat().st_size} for name, p in made.items()}
    (folder / "parts.json").write_text(json.dumps(listing), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    goal = parser.add_mutually_exclusive_group(required=True)
    goal.add_argument("site", type=Path, nargs="?")
    goal.add_argument("--ahead", action="store_true", help="only fill the cache, for a later run")
    parser.add_argument("--required", action="store_true", help="fail if it cannot be added")
    options = parser.parse_args()
    if options.ahead:
        with suppress(Unavailable):  # the later run says why, where it will be seen
            parts()
        sys.exit()
    if not options.site.is_dir():
        parser.error(f"There is no folder {options.site}. Run `make book`, which builds it.")
    try:
        build(options.site)
    except Unavailable as reason:
        print(WITHOUT.format(reason=reason), file=sys.stderr)
        sys.exit(1 if options.required else 0)
