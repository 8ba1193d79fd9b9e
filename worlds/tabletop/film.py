"""A film of a run. States are kept while the robot moves and drawn afterwards, as drawing is far slower."""

import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import av
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ...core.errors import AffordantError
from ...core.files import replacing
from .scene import Scene
from .simulator import Snapshot, Tabletop

_WIDTH, _HEIGHT = 640, 480
_STEPS_PER_FRAME = 2
_FORMATS = (".mp4", ".mov", ".mkv")
_GL_PROBE = "import mujoco; mujoco.Renderer(mujoco.MjModel.from_xml_string('<mujoco/>'), 8, 8).close()"


def prepare_to_film(path: Path) -> None:
    """Checks all that could fail after the run, and picks a GL backend. Call it before MuJoCo is imported."""
    if path.suffix.lower() not in _FORMATS or path.is_dir():
        raise AffordantError(f"the film's name must end in one of {', '.join(_FORMATS)}")
    if not os.access(path.parent, os.W_OK):
        raise AffordantError(f"cannot write into the folder {path.parent}")
    chosen = os.environ.get("MUJOCO_GL")
    for backend in [chosen] if chosen else ["egl", "osmesa", "glfw"] if sys.platform == "linux" else ["glfw"]:
        # In a process of its own: MuJoCo cannot change backends, and a broken driver can crash its caller.
        probe = subprocess.run(
            [sys.executable, "-c", _GL_PROBE], env=os.environ | {"MUJOCO_GL": backend}, capture_output=True
        )
        if probe.returncode == 0:
            os.environ["MUJOCO_GL"] = backend
            return
    setting = f" (MUJOCO_GL is {chosen})" if chosen else ""
    raise AffordantError(
        f"--video needs OpenGL, and none works here{setting}; on Debian or Ubuntu: apt install libosmesa6"
    )


class FilmedTabletop(Tabletop):
    def __init__(self, start: Scene | None = None, seed: int = 0) -> None:
        super().__init__(start, seed)
        self.caption = ""
        self._moments = [(self.snapshot(), self.caption)]

    def apply(self, action: np.ndarray) -> None:
        super().apply(action)
        self._moments.append((self.snapshot(), self.caption))

    def shots(self) -> list[tuple[Snapshot, str]]:
        """Counted from the end, so that the final state is always shown."""
        return self._moments[::-_STEPS_PER_FRAME][::-1]

    def draw(self, shots: Iterable[tuple[Snapshot, str]]) -> Iterator[Image.Image]:
        """This rewinds the simulation, so it comes after the run."""
        import mujoco

        gl: Any = mujoco
        model, data = self.physics
        camera, font = gl.MjvCamera(), ImageFont.load_default(22)
        camera.lookat, camera.distance, camera.azimuth, camera.elevation = (0.36, -0.04, 0.14), 1.12, 188, -33
        model.vis.quality.shadowsize, model.vis.quality.offsamples = 1024, 2
        model.vis.global_.offwidth, model.vis.global_.offheight = _WIDTH, _HEIGHT
        with gl.Renderer(model, _HEIGHT, _WIDTH) as renderer:
            for snapshot, caption in shots:
                self.restore(snapshot)
                renderer.update_scene(data, camera)
                renderer.scene.flags[gl.mjtRndFlag.mjRND_REFLECTION] = False
                frame = Image.fromarray(renderer.render())
                ImageDraw.Draw(frame).text(
                    (16, _HEIGHT - 40), caption, "white", font, stroke_width=2, stroke_fill="black"
                )
                yield frame


def write_film(path: Path, frames: Iterable[Image.Image]) -> None:
    """In simulated time, with a second's pause on the last frame."""
    rate = Tabletop.rate // _STEPS_PER_FRAME
    with replacing(path) as draft, av.open(str(draft), "w") as container:
        stream = container.add_stream("h264", rate=rate)
        codec = stream.codec_context
        codec.width, codec.height, codec.pix_fmt = _WIDTH, _HEIGHT, "yuv420p"
        last = []
        for frame in frames:
            container.mux(stream.encode(av.VideoFrame.from_image(frame)))
            last = [frame]
        for frame in last * rate:
            container.mux(stream.encode(av.VideoFrame.from_image(frame)))
        container.mux(stream.encode())
