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
ENABLING_UNSPECIFIED: Enabling
ENABLING_AUTO: Enabling
ENABLING_ASK: Enabling
ENABLING_NEVER: Enabling

class Tensor(_message.Message):
    __slots__ = ("name", "dtype", "shape", "data")
    NAME_FIELD_NUMBER: _ClassVar[int]
    DTYPE_FIELD_NUMBER: _ClassVar[int]
    SHAPE_FIELD_NUMBER: _ClassVar[int]
    DATA_FIELD_NUMBER: _ClassVar[int]
    name: str
    dtype: str
    shape: _containers.RepeatedScalarFieldContainer[int]
    data: bytes
    def __init__(self, name: _Optional[str] = ..., dtype: _Optional[str] = ..., shape: _Optional[_Iterable[int]] = ..., data: _Optional[bytes] = ...) -> None: ...

class Observation(_message.Message):
    __slots__ = ("features",)
    FEATURES_FIELD_NUMBER: _ClassVar[int]
    features: _containers.RepeatedCompositeFieldContainer[Tensor]
    def __init__(self, features: _Optional[_Iterable[_Union[Tensor, _Mapping]]] = ...) -> None: ...

class Feature(_message.Message):
    __slots__ = ("name", "channels")
    NAME_FIELD_NUMBER: _ClassVar[int]
    CHANNELS_FIELD_NUMBER: _ClassVar[int]
    name: str
    channels: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, name: _Optional[str] = ..., channels: _Optional[_Iterable[str]] = ...) -> None: ...

class Skill(_message.Message):
    __slots__ = ("texts", "enabling", "side_effect", "undoes")
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    ENABLING_FIELD_NUMBER: _ClassVar[int]
    SIDE_EFFECT_FIELD_NUMBER: _ClassVar[int]
    UNDOES_FIELD_NUMBER: _ClassVar[int]
    texts: _containers.RepeatedScalarFieldContainer[str]
    enabling: Enabling
    side_effect: str
    undoes: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, texts: _Optional[_Iterable[str]] = ..., enabling: _Optional[_Union[Enabling, str]] = ..., side_effect: _Optional[str] = ..., undoes: _Optional[_Iterable[str]] = ...) -> None: ...

class Affordances(_message.Message):
    __slots__ = ("can", "achieved")
    CAN_FIELD_NUMBER: _ClassVar[int]
    ACHIEVED_FIELD_NUMBER: _ClassVar[int]
    can: _containers.RepeatedScalarFieldContainer[float]
    achieved: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, can: _Optional[_Iterable[float]] = ..., achieved: _Optional[_Iterable[float]] = ...) -> None: ...

class ListSkillsRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListSkillsResponse(_message.Message):
    __slots__ = ("library", "skills", "features")
    LIBRARY_FIELD_NUMBER: _ClassVar[int]
    SKILLS_FIELD_NUMBER: _ClassVar[int]
    FEATURES_FIELD_NUMBER: _ClassVar[int]
    library: str
    skills: _containers.RepeatedCompositeFieldContainer[Skill]
    features: _containers.RepeatedCompositeFieldContainer[Feature]
    def __init__(self, library: _Optional[str] = ..., skills: _Optional[_Iterable[_Union[Skill, _Mapping]]] = ..., features: _Optional[_Iterable[_Union[Feature, _Mapping]]] = ...) -> None: ...

class GetAffordancesRequest(_message.Message):
    __slots__ = ("robot_id",)
    ROBOT_ID_FIELD_NUMBER: _ClassVar[int]
    robot_id: str
    def __init__(self, robot_id: _Optional[str] = ...) -> None: ...

class GetAffordancesResponse(_message.Message):
    __slots__ = ("affordances", "ready", "scene")
    AFFORDANCES_FIELD_NUMBER: _ClassVar[int]
    READY_FIELD_NUMBER: _ClassVar[int]
    SCENE_FIELD_NUMBER: _ClassVar[int]
    affordances: Affordances
    ready: bool
    scene: str
    def __init__(self, affordances: _Optional[_Union[Affordances, _Mapping]] = ..., ready: _Optional[bool] = ..., scene: _Optional[str] = ...) -> None: ...

class Transition(_message.Message):
    __slots__ = ("before", "skill")
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    SKILL_FIELD_NUMBER: _ClassVar[int]
    before: Affordances
    skill: str
    def __init__(self, before: _Optional[_Union[Affordances, _Mapping]] = ..., skill: _Optional[str] = ...) -> None: ...

class PredictEffectsRequest(_message.Message):
    __slots__ = ("transitions",)
    TRANSITIONS_FIELD_NUMBER: _ClassVar[int]
    transitions: _containers.RepeatedCompositeFieldContainer[Transition]
    def __init__(self, transitions: _Optional[_Iterable[_Union[Transition, _Mapping]]] = ...) -> None: ...

class PredictEffectsResponse(_message.Message):
    __slots__ = ("after",)
    AFTER_FIELD_NUMBER: _ClassVar[int]
    after: _containers.RepeatedCompositeFieldContainer[Affordances]
    def __init__(self, after: _Optional[_Iterable[_Union[Affordances, _Mapping]]] = ...) -> None: ...

class ExecuteSkillRequest(_message.Message):
    __slots__ = ("robot_id", "skill", "recovery")
    ROBOT_ID_FIELD_NUMBER: _ClassVar[int]
    SKILL_FIELD_NUMBER: _ClassVar[int]
    RECOVERY_FIELD_NUMBER: _ClassVar[int]
    robot_id: str
    skill: str
    recovery: Recovery
    def __init__(self, robot_id: _Optional[str] = ..., skill: _Optional[str] = ..., recovery: _Optional[_Union[Recovery, _Mapping]] = ...) -> None: ...

class Recovery(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ExecuteSkillResponse(_message.Message):
    __slots__ = ("succeeded", "steps")
    SUCCEEDED_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    succeeded: bool
    steps: int
    def __init__(self, succeeded: _Optional[bool] = ..., steps: _Optional[int] = ...) -> None: ...

class ControlRequest(_message.Message):
    __slots__ = ("hello", "report")
    HELLO_FIELD_NUMBER: _ClassVar[int]
    REPORT_FIELD_NUMBER: _ClassVar[int]
    hello: Hello
    report: Report
    def __init__(self, hello: _Optional[_Union[Hello, _Mapping]] = ..., report: _Optional[_Union[Report, _Mapping]] = ...) -> None: ...

class Hello(_message.Message):
    __slots__ = ("robot_id", "features", "seed")
    ROBOT_ID_FIELD_NUMBER: _ClassVar[int]
    FEATURES_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    robot_id: str
    features: _containers.RepeatedCompositeFieldContainer[Feature]
    seed: int
    def __init__(self, robot_id: _Optional[str] = ..., features: _Optional[_Iterable[_Union[Feature, _Mapping]]] = ..., seed: _Optional[int] = ...) -> None: ...

class Report(_message.Message):
    __slots__ = ("observations", "scene")
    OBSERVATIONS_FIELD_NUMBER: _ClassVar[int]
    SCENE_FIELD_NUMBER: _ClassVar[int]
    observations: _containers.RepeatedCompositeFieldContainer[Observation]
    scene: str
    def __init__(self, observations: _Optional[_Iterable[_Union[Observation, _Mapping]]] = ..., scene: _Optional[str] = ...) -> None: ...

class ControlResponse(_message.Message):
    __slots__ = ("actions",)
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    actions: Tensor
    def __init__(self, actions: _Optional[_Union[Tensor, _Mapping]] = ...) -> None: ...
