"""A camera's frames, to and from a video file."""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import numpy as np

from ..core.errors import AffordantError

# A key frame comes every other frame, as in LeRobot, whose training seeks to each one that it draws.
_OPTIONS = {"crf": "18", "g": "2", "preset": "veryfast", "tune": "zerolatency"}


def read_frames(path: Path, seconds: np.ndarray, rate: float) -> Iterator[np.ndarray]:
    """The frame at each of `seconds`, which rise."""
    slack = 0.5 / rate
    with path.open("rb") as file, av.open(file, "r", format="mp4") as container:
        stream: Any = container.streams.video[0]
        container.seek(max(int((seconds[0] - slack) / stream.time_base), 0), stream=stream)
        frames: Iterator[Any] = container.decode(stream)
        frame = None
        for second in seconds:
            if frame is None or frame.time < second - slack:
                frame = next((each for each in frames if each.time >= second - slack), None)
            if frame is None or frame.time > second + slack:
                raise AffordantError(f"{path} has no frame at {second:.3f} s")
            yield frame.to_ndarray(format="rgb24")


def video_info(size: tuple[int, int], rate: float) -> dict[str, Any]:
    """What LeRobot notes of a camera's videos."""
    halved_colours = size[0] % 2 == size[1] % 2 == 0  # They play everywhere, but need even sides.
    return {
        "video.height": size[0],
        "video.width": size[1],
        "video.codec": "h264",
        "video.pix_fmt": "yuv420p" if halved_colours else "yuv444p",
        "video.fps": rate,
        "video.channels": 3,
        "has_audio": False,
    }


class VideoWriter:
    def __init__(self, path: Path, size: tuple[int, int], rate: float) -> None:
        self.path, self._container = path, av.open(str(path), "w", format="mp4")
        self._stream = self._container.add_stream("h264", Fraction(rate).limit_denominator(1001), _OPTIONS)
        self._stream.codec_context.height, self._stream.codec_context.width = size
        self._stream.codec_context.pix_fmt = video_info(size, rate)["video.pix_fmt"]

    def add(self, picture: np.ndarray) -> None:
        self._container.mux(self._stream.encode(av.VideoFrame.from_ndarray(picture, format="rgb24")))

    def close(self) -> None:
        self._container.mux(self._stream.encode())
        self._container.close()
