"""LeRobot datasets, read and written without torch."""

from .dataset import Dataset
from .episode import Episode
from .recorder import Recorder

__all__ = ["Dataset", "Episode", "Recorder"]
