import ast
import subprocess
import sys

import pytest

FOLDERS = [
    "cli",
    "evaluation",
    "services",
    "training",
    "planner",
    "worlds",
    "skills",
    "client",
    "recordings",
    "v1",
    "prompts",
    "core",
]


def test_imports_point_down(root):
    edges = set()
    for folder in FOLDERS:
        for path in (root / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text())):
                if isinstance(node, ast.ImportFrom) and node.level == len(path.relative_to(root).parts):
                    edges.add((folder, node.module.split(".")[0]))
    assert ("cli", "services") in edges
    assert [edge for edge in edges if FOLDERS.index(edge[0]) > FOLDERS.index(edge[1])] == []


@pytest.mark.parametrize(
    ("module", "absent"),
    [
        ("affordant.client", {"torch", "yaml", "pydantic", "mujoco", "PIL", "gymnasium", "cryptography"}),
        ("affordant.recordings", {"torch", "pydantic", "grpc", "huggingface_hub"}),
        ("affordant.cli.main", {"torch", "grpc", "numpy", "transformers"}),
        ("affordant.skills", {"langchain_core", "pydantic", "grpc", "mujoco"}),
        ("affordant.planner", {"langchain_core", "grpc", "mujoco"}),
    ],
)
def test_imports_stay_light(module, absent):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not absent.intersection(loaded)


def test_stubs_are_current(root, tmp_path):
    outputs = [f"--{kind}_out={tmp_path}" for kind in ("python", "pyi", "grpc_python")]
    sources = list((root / "protos").rglob("*.proto"))
    subprocess.run([sys.executable, "-m", "grpc_tools.protoc", f"-I{root / 'protos'}", *outputs, *sources], check=True)
    written = list(tmp_path.rglob("*.py*"))
    assert len(written) == 3 * len(sources) > 0
    for path in written:
        assert path.read_text() == (root / "protos" / path.relative_to(tmp_path)).read_text()
