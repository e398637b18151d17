# Once .venv works it is kept, unless PYTHON names another version.
PYTHON ?= $(if $(wildcard .venv/*.done),$(firstword $(wildcard .venv/bin/python) python3),python3)
BIN := .venv/bin
INSTALL := @"$(PYTHON)" scripts/environment.py
BUILD := $(BIN)/jupyter-book build . --warningiserror --nitpick --keep-going

.PHONY: book pages runtime-ahead serve lite pdf test lab homework marks lint clean

book:
	$(INSTALL) requirements.txt
	rm -rf _build/html/lite
	@$(MAKE) --jobs=2 --no-print-directory pages runtime-ahead
	$(BIN)/python scripts/build_runtime.py _build/html $(RUNTIME)
	@echo "Read it with 'make serve', or open _build/html/index.html. It needs no network."

pages:
	$(BUILD)

# Sphinx often leaves a core idle, so the page's Python is compiled meanwhile.
runtime-ahead:
	@nice -n 19 $(BIN)/python scripts/build_runtime.py --ahead

serve:
	test -f _build/html/index.html || $(MAKE) book
	$(BIN)/python scripts/serve.py _build/html $(if $(PORT),--port $(PORT))

lite:
	$(INSTALL) requirements-lite.txt
	RIDGE_LITE=1 $(MAKE) book
	$(BIN)/python scripts/build_lite.py _build/html $(if $(PYODIDE),--pyodide "$(PYODIDE)")

pdf:
	@sh scripts/check_tex.sh
	$(INSTALL) requirements.txt
	rm -rf _build/latex
	$(BUILD) --builder latex
	cd _build/latex && latexmk -xelatex -silent -halt-on-error -Werror ridge-regression.tex
	@echo "The book is _build/latex/ridge-regression.pdf."

test:
	$(INSTALL) requirements.txt
	$(BIN)/pytest

lab:
	$(INSTALL) requirements.txt
	test -d _build/html/notebooks || $(MAKE) book
	$(BIN)/python scripts/working_copy.py
	$(BIN)/jupyter lab my-notebooks

homework:
	$(INSTALL) requirements.txt
	@$(BIN)/python -m scripts.homework set "$(ASSIGNMENT)" "$(CLASS)"

marks:
	$(INSTALL) requirements.txt
	@$(BIN)/python -m scripts.homework mark "$(ASSIGNMENT)" "$(HANDINS)"

lint:
	$(INSTALL) requirements-dev.txt
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx --yes @biomejs/biome@2.6.12 lint --error-on-warnings

clean:
	rm -rf _build
