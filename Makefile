BIN := .venv/bin
INSTALLED := .venv/.installed

PEERS := .venv/peers

.PHONY: demo test install lint protos library pools speed gpu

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

speed: $(INSTALLED) $(PEERS)/lerobot/.installed $(PEERS)/llama-cpp/.installed
	$(BIN)/python benchmarks/speed --lerobot $(PEERS)/lerobot/bin/python --llama-cpp $(PEERS)/llama-cpp/bin/python $(PATHS)

gpu: $(INSTALLED)
	$(BIN)/pytest tests/gpu
	$(BIN)/python benchmarks/speed gpu

# LeRobot's commands do not start on Python 3.14, and its faster video decoder needs FFmpeg's libraries.
$(PEERS)/lerobot/.installed:
	micromamba create --yes --quiet --prefix $(CURDIR)/$(@D) --channel conda-forge python=3.13 pip ffmpeg=9
	$(@D)/bin/python -m pip install "lerobot[training,diffusion]==0.7.1"
	touch $@

# Compiled for this processor. Only its source package holds the converter of weights.
$(PEERS)/llama-cpp/.installed:
	python3 -m venv $(@D)
	$(@D)/bin/pip download --no-deps --no-binary llama-cpp-python --dest $(@D) llama-cpp-python==0.3.38
	tar -xzf $(@D)/llama_cpp_python-*.tar.gz -C $(@D)
	CMAKE_ARGS="-DGGML_NATIVE=ON -DLLAVA_BUILD=OFF" $(@D)/bin/pip install --constraint constraints.txt \
		$(@D)/llama_cpp_python-*.tar.gz requests sentencepiece torch transformers
	touch $@

# worlds/ogbench.py says why `--no-deps`. openpi-client is for a test, and works without the old NumPy that it pins.
$(INSTALLED): pyproject.toml constraints.txt
	python3 -m venv .venv
	$(BIN)/python -m pip install --no-compile --constraint constraints.txt --editable ".[dev]"
	$(BIN)/python -m pip install --no-compile --constraint constraints.txt --no-deps ogbench dm_control openpi-client
	$(BIN)/python -m compileall -q cli client core evaluation planner protos services skills worlds
	touch $@
