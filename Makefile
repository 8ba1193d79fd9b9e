BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: demo test install lint protos library pools

demo: $(INSTALLED)
	$(BIN)/affordant run "put the cube in the drawer and lock it" --drawer closed --drawer-lock locked

# Two processes of one thread each, since most tests cannot keep two cores busy.
test: $(INSTALLED)
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

install: $(INSTALLED)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright

protos: $(INSTALLED)
	$(BIN)/python -m grpc_tools.protoc -I protos --python_out=protos --pyi_out=protos --grpc_python_out=protos \
		protos/affordant/v1/*.proto

library: $(INSTALLED)
	$(BIN)/affordant rebuild skills/shipped/tabletop
	$(BIN)/affordant rebuild skills/shipped/cubes --world cubes

pools: $(INSTALLED)
	$(BIN)/python -m affordant.training.pools

$(INSTALLED): pyproject.toml constraints.txt
	python3 -m venv .venv
	$(BIN)/python -m pip install --constraint constraints.txt --editable ".[dev]"
	touch $@
