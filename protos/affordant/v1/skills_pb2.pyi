from affordant.v1 import control_pb2 as _control_pb2
from affordant.v1 import features_pb2 as _features_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Enabling(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ENABLING_UNSPECIFIED: _ClassVar[Enabling]
    ENABLING_AUTO: _ClassVar[Enabling]
    ENABLING_ASK: _ClassVar[Enabling]
    ENABLING_NEVER: _ClassVar[Enabling]

class AffordanceKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    AFFORDANCE_KIND_UNSPECIFIED: _ClassVar[AffordanceKind]
    AFFORDANCE_KIND_PROBABILITY: _ClassVar[AffordanceKind]
    AFFORDANCE_KIND_FAMILIARITY: _ClassVar[AffordanceKind]
    AFFORDANCE_KIND_NONE: _ClassVar[AffordanceKind]

class Ending(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ENDING_UNSPECIFIED: _ClassVar[Ending]
    ENDING_SUCCEEDED: _ClassVar[Ending]
    ENDING_STEP_LIMIT: _ClassVar[Ending]
    ENDING_CANCELLED: _ClassVar[Ending]
    ENDING_DEADLINE: _ClassVar[Ending]
    ENDING_STOPPED: _ClassVar[Ending]
    ENDING_UNSAFE_ACTION: _ClassVar[Ending]
    ENDING_ROBOT_LOST: _ClassVar[Ending]
    ENDING_SHUTDOWN: _ClassVar[Ending]
    ENDING_SERVER_FAULT: _ClassVar[Ending]
    ENDING_UNKNOWN: _ClassVar[Ending]
    ENDING_UNVERIFIED: _ClassVar[Ending]
    ENDING_CONFIRMED: _ClassVar[Ending]
    ENDING_REJECTED: _ClassVar[Ending]
ENABLING_UNSPECIFIED: Enabling
ENABLING_AUTO: Enabling
ENABLING_ASK: Enabling
ENABLING_NEVER: Enabling
AFFORDANCE_KIND_UNSPECIFIED: AffordanceKind
AFFORDANCE_KIND_PROBABILITY: AffordanceKind
AFFORDANCE_KIND_FAMILIARITY: AffordanceKind
AFFORDANCE_KIND_NONE: AffordanceKind
ENDING_UNSPECIFIED: Ending
ENDING_SUCCEEDED: Ending
ENDING_STEP_LIMIT: Ending
ENDING_CANCELLED: Ending
ENDING_DEADLINE: Ending
ENDING_STOPPED: Ending
ENDING_UNSAFE_ACTION: Ending
ENDING_ROBOT_LOST: Ending
ENDING_SHUTDOWN: Ending
ENDING_SERVER_FAULT: Ending
ENDING_UNKNOWN: Ending
ENDING_UNVERIFIED: Ending
ENDING_CONFIRMED: Ending
ENDING_REJECTED: Ending

class Skill(_message.Message):
    __slots__ = ("texts", "enabling", "side_effect", "undoes", "affordance", "detector", "lasts")
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    ENABLING_FIELD_NUMBER: _ClassVar[int]
    SIDE_EFFECT_FIELD_NUMBER: _ClassVar[int]
    UNDOES_FIELD_NUMBER: _ClassVar[int]
    AFFORDANCE_FIELD_NUMBER: _ClassVar[int]
    DETECTOR_FIELD_NUMBER: _ClassVar[int]
    LASTS_FIELD_NUMBER: _ClassVar[int]
    texts: _containers.RepeatedScalarFieldContainer[str]
    enabling: Enabling
    side_effect: str
    undoes: _containers.RepeatedScalarFieldContainer[str]
    affordance: AffordanceKind
    detector: bool
    lasts: bool
    def __init__(self, texts: _Optional[_Iterable[str]] = ..., enabling: _Optional[_Union[Enabling, str]] = ..., side_effect: _Optional[str] = ..., undoes: _Optional[_Iterable[str]] = ..., affordance: _Optional[_Union[AffordanceKind, str]] = ..., detector: _Optional[bool] = ..., lasts: _Optional[bool] = ...) -> None: ...

class Affordances(_message.Message):
    __slots__ = ("can", "achieved", "usual_can", "correction")
    CAN_FIELD_NUMBER: _ClassVar[int]
    ACHIEVED_FIELD_NUMBER: _ClassVar[int]
    USUAL_CAN_FIELD_NUMBER: _ClassVar[int]
    CORRECTION_FIELD_NUMBER: _ClassVar[int]
    can: _containers.RepeatedScalarFieldContainer[float]
    achieved: _containers.RepeatedScalarFieldContainer[float]
    usual_can: _containers.RepeatedScalarFieldContainer[float]
    correction: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, can: _Optional[_Iterable[float]] = ..., achieved: _Optional[_Iterable[float]] = ..., usual_can: _Optional[_Iterable[float]] = ..., correction: _Optional[_Iterable[float]] = ...) -> None: ...

class ListSkillsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListSkillsResponse(_message.Message):
    __slots__ = ("library", "skills", "library_hash", "recovery", "state_channels")
    LIBRARY_FIELD_NUMBER: _ClassVar[int]
    SKILLS_FIELD_NUMBER: _ClassVar[int]
    LIBRARY_HASH_FIELD_NUMBER: _ClassVar[int]
    RECOVERY_FIELD_NUMBER: _ClassVar[int]
    STATE_CHANNELS_FIELD_NUMBER: _ClassVar[int]
    library: str
    skills: _containers.RepeatedCompositeFieldContainer[Skill]
    library_hash: str
    recovery: bool
    state_channels: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, library: _Optional[str] = ..., skills: _Optional[_Iterable[_Union[Skill, _Mapping]]] = ..., library_hash: _Optional[str] = ..., recovery: _Optional[bool] = ..., state_channels: _Optional[_Iterable[str]] = ...) -> None: ...

class DescribeSkillRequest(_message.Message):
    __slots__ = ("skill",)
    SKILL_FIELD_NUMBER: _ClassVar[int]
    skill: str
    def __init__(self, skill: _Optional[str] = ...) -> None: ...

class DescribeSkillResponse(_message.Message):
    __slots__ = ("skill", "features", "action", "rate", "checkpoint_hash", "family", "history", "chunk_steps", "action_steps", "step_limit")
    SKILL_FIELD_NUMBER: _ClassVar[int]
    FEATURES_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    RATE_FIELD_NUMBER: _ClassVar[int]
    CHECKPOINT_HASH_FIELD_NUMBER: _ClassVar[int]
    FAMILY_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    CHUNK_STEPS_FIELD_NUMBER: _ClassVar[int]
    ACTION_STEPS_FIELD_NUMBER: _ClassVar[int]
    STEP_LIMIT_FIELD_NUMBER: _ClassVar[int]
    skill: Skill
    features: _containers.RepeatedCompositeFieldContainer[_features_pb2.Feature]
    action: _containers.RepeatedCompositeFieldContainer[_features_pb2.ActionChannel]
    rate: float
    checkpoint_hash: str
    family: str
    history: int
    chunk_steps: int
    action_steps: int
    step_limit: int
    def __init__(self, skill: _Optional[_Union[Skill, _Mapping]] = ..., features: _Optional[_Iterable[_Union[_features_pb2.Feature, _Mapping]]] = ..., action: _Optional[_Iterable[_Union[_features_pb2.ActionChannel, _Mapping]]] = ..., rate: _Optional[float] = ..., checkpoint_hash: _Optional[str] = ..., family: _Optional[str] = ..., history: _Optional[int] = ..., chunk_steps: _Optional[int] = ..., action_steps: _Optional[int] = ..., step_limit: _Optional[int] = ...) -> None: ...

class GetAffordancesRequest(_message.Message):
    __slots__ = ("robot_id", "observation", "library_hash")
    ROBOT_ID_FIELD_NUMBER: _ClassVar[int]
    OBSERVATION_FIELD_NUMBER: _ClassVar[int]
    LIBRARY_HASH_FIELD_NUMBER: _ClassVar[int]
    robot_id: str
    observation: _features_pb2.Observation
    library_hash: str
    def __init__(self, robot_id: _Optional[str] = ..., observation: _Optional[_Union[_features_pb2.Observation, _Mapping]] = ..., library_hash: _Optional[str] = ...) -> None: ...

class GetAffordancesResponse(_message.Message):
    __slots__ = ("affordances", "ready", "scene", "kinds")
    AFFORDANCES_FIELD_NUMBER: _ClassVar[int]
    READY_FIELD_NUMBER: _ClassVar[int]
    SCENE_FIELD_NUMBER: _ClassVar[int]
    KINDS_FIELD_NUMBER: _ClassVar[int]
    affordances: Affordances
    ready: bool
    scene: str
    kinds: _containers.RepeatedScalarFieldContainer[AffordanceKind]
    def __init__(self, affordances: _Optional[_Union[Affordances, _Mapping]] = ..., ready: _Optional[bool] = ..., scene: _Optional[str] = ..., kinds: _Optional[_Iterable[_Union[AffordanceKind, str]]] = ...) -> None: ...

class Transition(_message.Message):
    __slots__ = ("before", "skill")
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    SKILL_FIELD_NUMBER: _ClassVar[int]
    before: Affordances
    skill: str
    def __init__(self, before: _Optional[_Union[Affordances, _Mapping]] = ..., skill: _Optional[str] = ...) -> None: ...

class PredictEffectsRequest(_message.Message):
    __slots__ = ("transitions", "library_hash")
    TRANSITIONS_FIELD_NUMBER: _ClassVar[int]
    LIBRARY_HASH_FIELD_NUMBER: _ClassVar[int]
    transitions: _containers.RepeatedCompositeFieldContainer[Transition]
    library_hash: str
    def __init__(self, transitions: _Optional[_Iterable[_Union[Transition, _Mapping]]] = ..., library_hash: _Optional[str] = ...) -> None: ...

class PredictEffectsResponse(_message.Message):
    __slots__ = ("after",)
    AFTER_FIELD_NUMBER: _ClassVar[int]
    after: _containers.RepeatedCompositeFieldContainer[Affordances]
    def __init__(self, after: _Optional[_Iterable[_Union[Affordances, _Mapping]]] = ...) -> None: ...

class Recovery(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class PredictRequest(_message.Message):
    __slots__ = ("skill", "recovery", "observations", "previous_action", "seed", "library_hash")
    SKILL_FIELD_NUMBER: _ClassVar[int]
    RECOVERY_FIELD_NUMBER: _ClassVar[int]
    OBSERVATIONS_FIELD_NUMBER: _ClassVar[int]
    PREVIOUS_ACTION_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    LIBRARY_HASH_FIELD_NUMBER: _ClassVar[int]
    skill: str
    recovery: Recovery
    observations: _containers.RepeatedCompositeFieldContainer[_features_pb2.Observation]
    previous_action: _containers.RepeatedScalarFieldContainer[float]
    seed: int
    library_hash: str
    def __init__(self, skill: _Optional[str] = ..., recovery: _Optional[_Union[Recovery, _Mapping]] = ..., observations: _Optional[_Iterable[_Union[_features_pb2.Observation, _Mapping]]] = ..., previous_action: _Optional[_Iterable[float]] = ..., seed: _Optional[int] = ..., library_hash: _Optional[str] = ...) -> None: ...

class PredictResponse(_message.Message):
    __slots__ = ("actions", "finished")
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    FINISHED_FIELD_NUMBER: _ClassVar[int]
    actions: _features_pb2.Tensor
    finished: bool
    def __init__(self, actions: _Optional[_Union[_features_pb2.Tensor, _Mapping]] = ..., finished: _Optional[bool] = ...) -> None: ...

class ListRobotsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Robot(_message.Message):
    __slots__ = ("robot_id", "owner", "execution_id", "moving", "stopped")
    ROBOT_ID_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    EXECUTION_ID_FIELD_NUMBER: _ClassVar[int]
    MOVING_FIELD_NUMBER: _ClassVar[int]
    STOPPED_FIELD_NUMBER: _ClassVar[int]
    robot_id: str
    owner: str
    execution_id: str
    moving: bool
    stopped: bool
    def __init__(self, robot_id: _Optional[str] = ..., owner: _Optional[str] = ..., execution_id: _Optional[str] = ..., moving: _Optional[bool] = ..., stopped: _Optional[bool] = ...) -> None: ...

class ListRobotsResponse(_message.Message):
    __slots__ = ("robots",)
    ROBOTS_FIELD_NUMBER: _ClassVar[int]
    robots: _containers.RepeatedCompositeFieldContainer[Robot]
    def __init__(self, robots: _Optional[_Iterable[_Union[Robot, _Mapping]]] = ...) -> None: ...

class GetViewRequest(_message.Message):
    __slots__ = ("robot_id",)
    ROBOT_ID_FIELD_NUMBER: _ClassVar[int]
    robot_id: str
    def __init__(self, robot_id: _Optional[str] = ...) -> None: ...

class GetViewResponse(_message.Message):
    __slots__ = ("state", "pictures", "library_hash")
    STATE_FIELD_NUMBER: _ClassVar[int]
    PICTURES_FIELD_NUMBER: _ClassVar[int]
    LIBRARY_HASH_FIELD_NUMBER: _ClassVar[int]
    state: _containers.RepeatedScalarFieldContainer[float]
    pictures: _containers.RepeatedCompositeFieldContainer[_features_pb2.Tensor]
    library_hash: str
    def __init__(self, state: _Optional[_Iterable[float]] = ..., pictures: _Optional[_Iterable[_Union[_features_pb2.Tensor, _Mapping]]] = ..., library_hash: _Optional[str] = ...) -> None: ...

class ClaimRobotRequest(_message.Message):
    __slots__ = ("robot_id", "owner")
    ROBOT_ID_FIELD_NUMBER: _ClassVar[int]
    OWNER_FIELD_NUMBER: _ClassVar[int]
    robot_id: str
    owner: str
    def __init__(self, robot_id: _Optional[str] = ..., owner: _Optional[str] = ...) -> None: ...

class ClaimRobotResponse(_message.Message):
    __slots__ = ("lease", "listing")
    LEASE_FIELD_NUMBER: _ClassVar[int]
    LISTING_FIELD_NUMBER: _ClassVar[int]
    lease: str
    listing: ListSkillsResponse
    def __init__(self, lease: _Optional[str] = ..., listing: _Optional[_Union[ListSkillsResponse, _Mapping]] = ...) -> None: ...

class ExecuteSkillRequest(_message.Message):
    __slots__ = ("robot_id", "skill", "recovery", "execution_id", "lease", "time_limit_seconds")
    ROBOT_ID_FIELD_NUMBER: _ClassVar[int]
    SKILL_FIELD_NUMBER: _ClassVar[int]
    RECOVERY_FIELD_NUMBER: _ClassVar[int]
    EXECUTION_ID_FIELD_NUMBER: _ClassVar[int]
    LEASE_FIELD_NUMBER: _ClassVar[int]
    TIME_LIMIT_SECONDS_FIELD_NUMBER: _ClassVar[int]
    robot_id: str
    skill: str
    recovery: Recovery
    execution_id: str
    lease: str
    time_limit_seconds: float
    def __init__(self, robot_id: _Optional[str] = ..., skill: _Optional[str] = ..., recovery: _Optional[_Union[Recovery, _Mapping]] = ..., execution_id: _Optional[str] = ..., lease: _Optional[str] = ..., time_limit_seconds: _Optional[float] = ...) -> None: ...

class Feedback(_message.Message):
    __slots__ = ("steps", "achieved", "state")
    STEPS_FIELD_NUMBER: _ClassVar[int]
    ACHIEVED_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    steps: int
    achieved: float
    state: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, steps: _Optional[int] = ..., achieved: _Optional[float] = ..., state: _Optional[_Iterable[float]] = ...) -> None: ...

class ExecutionResult(_message.Message):
    __slots__ = ("ending", "message", "steps", "halt_confirmed", "starved")
    ENDING_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    HALT_CONFIRMED_FIELD_NUMBER: _ClassVar[int]
    STARVED_FIELD_NUMBER: _ClassVar[int]
    ending: Ending
    message: str
    steps: int
    halt_confirmed: bool
    starved: int
    def __init__(self, ending: _Optional[_Union[Ending, str]] = ..., message: _Optional[str] = ..., steps: _Optional[int] = ..., halt_confirmed: _Optional[bool] = ..., starved: _Optional[int] = ...) -> None: ...

class ExecuteSkillResponse(_message.Message):
    __slots__ = ("feedback", "result")
    FEEDBACK_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    feedback: Feedback
    result: ExecutionResult
    def __init__(self, feedback: _Optional[_Union[Feedback, _Mapping]] = ..., result: _Optional[_Union[ExecutionResult, _Mapping]] = ...) -> None: ...

class GetExecutionRequest(_message.Message):
    __slots__ = ("robot_id", "execution_id")
    ROBOT_ID_FIELD_NUMBER: _ClassVar[int]
    EXECUTION_ID_FIELD_NUMBER: _ClassVar[int]
    robot_id: str
    execution_id: str
    def __init__(self, robot_id: _Optional[str] = ..., execution_id: _Optional[str] = ...) -> None: ...

class GetExecutionResponse(_message.Message):
    __slots__ = ("latest",)
    LATEST_FIELD_NUMBER: _ClassVar[int]
    latest: ExecuteSkillResponse
    def __init__(self, latest: _Optional[_Union[ExecuteSkillResponse, _Mapping]] = ...) -> None: ...

class CancelExecutionRequest(_message.Message):
    __slots__ = ("robot_id", "execution_id")
    ROBOT_ID_FIELD_NUMBER: _ClassVar[int]
    EXECUTION_ID_FIELD_NUMBER: _ClassVar[int]
    robot_id: str
    execution_id: str
    def __init__(self, robot_id: _Optional[str] = ..., execution_id: _Optional[str] = ...) -> None: ...

class CancelExecutionResponse(_message.Message):
    __slots__ = ("result",)
    RESULT_FIELD_NUMBER: _ClassVar[int]
    result: ExecutionResult
    def __init__(self, result: _Optional[_Union[ExecutionResult, _Mapping]] = ...) -> None: ...

class FinishExecutionRequest(_message.Message):
    __slots__ = ("robot_id", "succeeded", "skill")
    ROBOT_ID_FIELD_NUMBER: _ClassVar[int]
    SUCCEEDED_FIELD_NUMBER: _ClassVar[int]
    SKILL_FIELD_NUMBER: _ClassVar[int]
    robot_id: str
    succeeded: bool
    skill: str
    def __init__(self, robot_id: _Optional[str] = ..., succeeded: _Optional[bool] = ..., skill: _Optional[str] = ...) -> None: ...

class FinishExecutionResponse(_message.Message):
    __slots__ = ("skill", "result")
    SKILL_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    skill: str
    result: ExecutionResult
    def __init__(self, skill: _Optional[str] = ..., result: _Optional[_Union[ExecutionResult, _Mapping]] = ...) -> None: ...

class StopRobotRequest(_message.Message):
    __slots__ = ("robot_id",)
    ROBOT_ID_FIELD_NUMBER: _ClassVar[int]
    robot_id: str
    def __init__(self, robot_id: _Optional[str] = ...) -> None: ...

class StopRobotResponse(_message.Message):
    __slots__ = ("confirmed", "unconfirmed")
    CONFIRMED_FIELD_NUMBER: _ClassVar[int]
    UNCONFIRMED_FIELD_NUMBER: _ClassVar[int]
    confirmed: _containers.RepeatedScalarFieldContainer[str]
    unconfirmed: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, confirmed: _Optional[_Iterable[str]] = ..., unconfirmed: _Optional[_Iterable[str]] = ...) -> None: ...

class ReleaseStopRequest(_message.Message):
    __slots__ = ("robot_id", "all")
    ROBOT_ID_FIELD_NUMBER: _ClassVar[int]
    ALL_FIELD_NUMBER: _ClassVar[int]
    robot_id: str
    all: bool
    def __init__(self, robot_id: _Optional[str] = ..., all: _Optional[bool] = ...) -> None: ...

class ReleaseStopResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ReloadLibraryRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ReloadLibraryResponse(_message.Message):
    __slots__ = ("library_hash",)
    LIBRARY_HASH_FIELD_NUMBER: _ClassVar[int]
    library_hash: str
    def __init__(self, library_hash: _Optional[str] = ...) -> None: ...
