PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
READY := .venv/.ready
# Installed first and by its exact version, so that pip keeps a CPU build where one is on offer.
TORCH := torch==2.13.0
PINNED := --quiet --constraint "$(CURDIR)/constraints.txt"
PORT := $(wildcard allennlp_port/*.* allennlp_port/added/*.py allennlp_port/patches allennlp_port/patches/*)

.PHONY: install test lint demo test-install constraints port-tree port-patches

install: $(READY)

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

# Even an editable install holds a copy of AllenNLP, so a change to the port needs a new one.
$(READY): pyproject.toml constraints.txt $(PORT) | .venv/pyvenv.cfg
	"$(BIN)/pip" install $(PINNED) $(TORCH)
	"$(BIN)/pip" install $(PINNED) --editable '.[all,dev]'
	touch $@

test: $(READY)
	"$(BIN)/pytest" --numprocesses 2

lint: $(READY)
	"$(BIN)/ruff" check
	"$(BIN)/ruff" format --check
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"

demo: $(READY)
	"$(BIN)/allennlp" predict zh-news fixtures/story.txt --merge --to csv
	"$(BIN)/allennlp" train training_config/att_bilstm.jsonnet -s runs/demo --force
	"$(BIN)/allennlp" predict runs/demo/model.tar.gz fixtures/demo.txt

# What a new user does, far from this checkout and with no extras. The wheel is built from the sdist, which tests both.
test-install: $(READY)
	set -eu; work=$$(mktemp -d); trap 'rm -rf "$$work"' EXIT; \
	"$(BIN)/python" -m build --quiet --outdir "$$work/dist"; \
	cd "$$work"; \
	"$(BIN)/python" -m venv venv; \
	export PATH="$$work/venv/bin:$$PATH"; \
	pip install $(PINNED) $(TORCH); \
	pip install $(PINNED) dist/*.whl; \
	pip check; \
	echo '警方逮捕了他。' | allennlp predict zh-news - | grep Justice.Arrest-Jail; \
	allennlp init project; \
	cd project; \
	allennlp train training_config/att_bilstm.jsonnet -s run -o '{"trainer.num_epochs": 1}'; \
	echo '警方逮捕了他。' > text.txt; \
	allennlp predict run/model.tar.gz text.txt > events.jsonl; \
	grep '"events"' events.jsonl; \
	allennlp report 'fixtures/sample#dev' --model run/model.tar.gz

# To change the port, make its tree, commit there, and write the patches from those commits. See docs/allennlp.md.
port-tree: $(READY)
	"$(BIN)/python" -m allennlp_port.tree create build/port

port-patches: $(READY)
	"$(BIN)/python" -m allennlp_port.tree export build/port

# Pins the newest releases that pyproject.toml allows, whatever .venv holds now.
constraints: | .venv/pyvenv.cfg
	"$(BIN)/pip" install --quiet --dry-run --ignore-installed --report .venv/report.json $(TORCH) --editable '.[all,dev]'
	"$(BIN)/python" -c "$$PINS" .venv/report.json > constraints.txt

define PINS
import json, sys
report = json.load(open(sys.argv[1], encoding="utf-8"))
packages = [item["metadata"] for item in report["install"] if not item["is_direct"]]
print("# The environment of the Makefile and CI. Refresh it with: make constraints")
print(*sorted(f"{p['name'].lower()}=={p['version'].partition('+')[0]}" for p in packages), sep="\n")
endef
export PINS
