"""What a robot's computer needs. It imports only grpcio, protobuf and numpy."""

from .controller import Controller, Hardware
from .planner import PlannerClient
from .skills import SkillClient

__all__ = ["Controller", "Hardware", "PlannerClient", "SkillClient"]
