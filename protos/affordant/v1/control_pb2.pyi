from affordant.v1 import features_pb2 as _features_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Fault(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    FAULT_UNSPECIFIED: _ClassVar[Fault]
    FAULT_STOPPED: _ClassVar[Fault]
    FAULT_UNSAFE_ACTION: _ClassVar[Fault]
    FAULT_TIMING: _ClassVar[Fault]
FAULT_UNSPECIFIED: Fault
FAULT_STOPPED: Fault
FAULT_UNSAFE_ACTION: Fault
FAULT_TIMING: Fault

class ControlRequest(_message.Message):
    __slots__ = ("hello", "report", "heartbeat")
    HELLO_FIELD_NUMBER: _ClassVar[int]
    REPORT_FIELD_NUMBER: _ClassVar[int]
    HEARTBEAT_FIELD_NUMBER: _ClassVar[int]
    hello: Hello
    report: Report
    heartbeat: Heartbeat
    def __init__(self, hello: _Optional[_Union[Hello, _Mapping]] = ..., report: _Optional[_Union[Report, _Mapping]] = ..., heartbeat: _Optional[_Union[Heartbeat, _Mapping]] = ...) -> None: ...

class ControlResponse(_message.Message):
    __slots__ = ("ticket", "welcome", "observe", "begin", "chunk", "halt", "release", "heartbeat", "ended")
    TICKET_FIELD_NUMBER: _ClassVar[int]
    WELCOME_FIELD_NUMBER: _ClassVar[int]
    OBSERVE_FIELD_NUMBER: _ClassVar[int]
    BEGIN_FIELD_NUMBER: _ClassVar[int]
    CHUNK_FIELD_NUMBER: _ClassVar[int]
    HALT_FIELD_NUMBER: _ClassVar[int]
    RELEASE_FIELD_NUMBER: _ClassVar[int]
    HEARTBEAT_FIELD_NUMBER: _ClassVar[int]
    ENDED_FIELD_NUMBER: _ClassVar[int]
    ticket: int
    welcome: Welcome
    observe: Observe
    begin: Begin
    chunk: Chunk
    halt: Halt
    release: Release
    heartbeat: Heartbeat
    ended: Ended
    def __init__(self, ticket: _Optional[int] = ..., welcome: _Optional[_Union[Welcome, _Mapping]] = ..., observe: _Optional[_Union[Observe, _Mapping]] = ..., begin: _Optional[_Union[Begin, _Mapping]] = ..., chunk: _Optional[_Union[Chunk, _Mapping]] = ..., halt: _Optional[_Union[Halt, _Mapping]] = ..., release: _Optional[_Union[Release, _Mapping]] = ..., heartbeat: _Optional[_Union[Heartbeat, _Mapping]] = ..., ended: _Optional[_Union[Ended, _Mapping]] = ...) -> None: ...

class Hello(_message.Message):
    __slots__ = ("robot_id", "features", "seed", "action", "rate", "lockstep", "patience_seconds", "stopped", "past_executions", "records")
    ROBOT_ID_FIELD_NUMBER: _ClassVar[int]
    FEATURES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    RATE_FIELD_NUMBER: _ClassVar[int]
    LOCKSTEP_FIELD_NUMBER: _ClassVar[int]
    PATIENCE_SECONDS_FIELD_NUMBER: _ClassVar[int]
    STOPPED_FIELD_NUMBER: _ClassVar[int]
    PAST_EXECUTIONS_FIELD_NUMBER: _ClassVar[int]
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    robot_id: str
    features: _containers.RepeatedCompositeFieldContainer[_features_pb2.Feature]
    seed: int
    action: _containers.RepeatedCompositeFieldContainer[_features_pb2.ActionChannel]
    rate: float
    lockstep: bool
    patience_seconds: float
    stopped: bool
    past_executions: _containers.RepeatedScalarFieldContainer[str]
    records: bool
    def __init__(self, robot_id: _Optional[str] = ..., features: _Optional[_Iterable[_Union[_features_pb2.Feature, _Mapping]]] = ..., seed: _Optional[int] = ..., action: _Optional[_Iterable[_Union[_features_pb2.ActionChannel, _Mapping]]] = ..., rate: _Optional[float] = ..., lockstep: _Optional[bool] = ..., patience_seconds: _Optional[float] = ..., stopped: _Optional[bool] = ..., past_executions: _Optional[_Iterable[str]] = ..., records: _Optional[bool] = ...) -> None: ...

class Heartbeat(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Report(_message.Message):
    __slots__ = ("ticket", "observations", "step", "previous_action", "starved", "scene", "fault", "message")
    TICKET_FIELD_NUMBER: _ClassVar[int]
    OBSERVATIONS_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    PREVIOUS_ACTION_FIELD_NUMBER: _ClassVar[int]
    STARVED_FIELD_NUMBER: _ClassVar[int]
    SCENE_FIELD_NUMBER: _ClassVar[int]
    FAULT_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    ticket: int
    observations: _containers.RepeatedCompositeFieldContainer[_features_pb2.Observation]
    step: int
    previous_action: _containers.RepeatedScalarFieldContainer[float]
    starved: int
    scene: str
    fault: Fault
    message: str
    def __init__(self, ticket: _Optional[int] = ..., observations: _Optional[_Iterable[_Union[_features_pb2.Observation, _Mapping]]] = ..., step: _Optional[int] = ..., previous_action: _Optional[_Iterable[float]] = ..., starved: _Optional[int] = ..., scene: _Optional[str] = ..., fault: _Optional[_Union[Fault, str]] = ..., message: _Optional[str] = ...) -> None: ...

class Welcome(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class Observe(_message.Message):
    __slots__ = ("features",)
    FEATURES_FIELD_NUMBER: _ClassVar[int]
    features: _containers.RepeatedCompositeFieldContainer[_features_pb2.Feature]
    def __init__(self, features: _Optional[_Iterable[_Union[_features_pb2.Feature, _Mapping]]] = ...) -> None: ...

class Begin(_message.Message):
    __slots__ = ("execution_id", "features", "action", "history", "step", "skill")
    EXECUTION_ID_FIELD_NUMBER: _ClassVar[int]
    FEATURES_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    SKILL_FIELD_NUMBER: _ClassVar[int]
    execution_id: str
    features: _containers.RepeatedCompositeFieldContainer[_features_pb2.Feature]
    action: _containers.RepeatedCompositeFieldContainer[_features_pb2.ActionChannel]
    history: int
    step: int
    skill: str
    def __init__(self, execution_id: _Optional[str] = ..., features: _Optional[_Iterable[_Union[_features_pb2.Feature, _Mapping]]] = ..., action: _Optional[_Iterable[_Union[_features_pb2.ActionChannel, _Mapping]]] = ..., history: _Optional[int] = ..., step: _Optional[int] = ..., skill: _Optional[str] = ...) -> None: ...

class Ended(_message.Message):
    __slots__ = ("succeeded",)
    SUCCEEDED_FIELD_NUMBER: _ClassVar[int]
    succeeded: bool
    def __init__(self, succeeded: _Optional[bool] = ...) -> None: ...

class Chunk(_message.Message):
    __slots__ = ("first_step", "actions", "report_at", "last")
    FIRST_STEP_FIELD_NUMBER: _ClassVar[int]
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    REPORT_AT_FIELD_NUMBER: _ClassVar[int]
    LAST_FIELD_NUMBER: _ClassVar[int]
    first_step: int
    actions: _features_pb2.Tensor
    report_at: int
    last: bool
    def __init__(self, first_step: _Optional[int] = ..., actions: _Optional[_Union[_features_pb2.Tensor, _Mapping]] = ..., report_at: _Optional[int] = ..., last: _Optional[bool] = ...) -> None: ...

class Halt(_message.Message):
    __slots__ = ("latch",)
    LATCH_FIELD_NUMBER: _ClassVar[int]
    latch: bool
    def __init__(self, latch: _Optional[bool] = ...) -> None: ...

class Release(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...
