"""LeRobot's own server and client, over Zenoh, around a runner that has no policy."""

import time
import uuid
from types import SimpleNamespace

import numpy as np
import torch
from harness import CHUNK, OBSERVATION, PORT, QUALITY, ROLE, ready, time_calls
from lerobot import inference
from lerobot.remote_inference import PolicyServer, SessionWorker
from lerobot.remote_inference.client import RemoteClient
from lerobot.transport import ZenohConfig, ZenohTransport

NAME, ENDPOINT, MODE = "benchmark", f"tcp/127.0.0.1:{PORT}", inference.ExecutionMode.CHUNK
FEATURES = tuple(
    inference.FeatureSpec(name, value.shape, value.dtype.name, "rgb" if value.ndim == 3 else "tensor", semantics=NAME)
    for name, value in OBSERVATION.items()
)
ACTION = inference.FeatureSpec("action", CHUNK.shape[1:], "float32", semantics=NAME)


def serve() -> None:
    chunk = inference.ActionChunk(None, torch.from_numpy(CHUNK), inference.ActionProvenance(0, NAME), len(CHUNK))
    runner = SimpleNamespace(
        capabilities=inference.PolicyCapabilities((MODE,), len(CHUNK), len(CHUNK), 0.05, FEATURES, ACTION),
        predict=lambda *_, **__: chunk,
        reset=lambda **_: None,
    )
    worker = SessionWorker(runner, deployment=NAME, artifact_identity=NAME, semantics=NAME, idle_timeout_s=600)
    server = PolicyServer(worker, ZenohTransport(ZenohConfig(listen_endpoints=[ENDPOINT])))
    ready()
    server.serve()


def call() -> None:
    jpeg = {"encoding": "jpeg", "jpeg_quality": QUALITY} if QUALITY else {}
    client = RemoteClient.connect(
        inference.RemoteInferenceConfig(endpoint=ENDPOINT, deployment=NAME, semantics=NAME, **jpeg)
    )
    client.admit(features=FEATURES, action_feature=ACTION, semantics=NAME, action_interval=0.05, mode=MODE.value)
    nothing_queued = SimpleNamespace(model_actions=None, canonical_actions=None, cursor=0)

    def infer() -> np.ndarray:
        name, now = uuid.uuid4().hex, time.monotonic()
        seen = inference.ObservationSnapshot(OBSERVATION, now, NAME, observation_id=name, action_cursor=0)
        return client.infer(
            inference.ChunkRequest(seen, nothing_queued, name, 0, MODE, 0, now)
        ).canonical_actions.numpy()

    time_calls(infer)


serve() if ROLE == "server" else call()
