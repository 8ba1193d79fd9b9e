"""What a robot's computer needs. It imports only grpcio, protobuf and numpy."""

from .controller import Controller
from .credentials import Credentials
from .gymnasium_adapter import GymnasiumHardware
from .hardware import Hardware, SimpleHardware
from .lerobot_adapter import LeRobotHardware
from .planner import PlannerClient
from .refusal import Refusal
from .skills import SkillClient

__all__ = [
    "Controller",
    "Credentials",
    "GymnasiumHardware",
    "Hardware",
    "LeRobotHardware",
    "PlannerClient",
    "Refusal",
    "SimpleHardware",
    "SkillClient",
]
