from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Outcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    OUTCOME_UNSPECIFIED: _ClassVar[Outcome]
    OUTCOME_DONE: _ClassVar[Outcome]
    OUTCOME_DECLINED: _ClassVar[Outcome]
    OUTCOME_NEEDS_ANSWER: _ClassVar[Outcome]
    OUTCOME_FAILED: _ClassVar[Outcome]
    OUTCOME_CANCELLED: _ClassVar[Outcome]
OUTCOME_UNSPECIFIED: Outcome
OUTCOME_DONE: Outcome
OUTCOME_DECLINED: Outcome
OUTCOME_NEEDS_ANSWER: Outcome
OUTCOME_FAILED: Outcome
OUTCOME_CANCELLED: Outcome

class RunTaskRequest(_message.Message):
    __slots__ = ("robot_id", "request", "permitted", "answers", "can_ask", "plan_only", "task_id", "scene", "standalone")
    ROBOT_ID_FIELD_NUMBER: _ClassVar[int]
    REQUEST_FIELD_NUMBER: _ClassVar[int]
    PERMITTED_FIELD_NUMBER: _ClassVar[int]
    ANSWERS_FIELD_NUMBER: _ClassVar[int]
    CAN_ASK_FIELD_NUMBER: _ClassVar[int]
    PLAN_ONLY_FIELD_NUMBER: _ClassVar[int]
    TASK_ID_FIELD_NUMBER: _ClassVar[int]
    SCENE_FIELD_NUMBER: _ClassVar[int]
    STANDALONE_FIELD_NUMBER: _ClassVar[int]
    robot_id: str
    request: str
    permitted: _containers.RepeatedScalarFieldContainer[str]
    answers: _containers.RepeatedScalarFieldContainer[str]
    can_ask: bool
    plan_only: bool
    task_id: str
    scene: str
    standalone: bool
    def __init__(self, robot_id: _Optional[str] = ..., request: _Optional[str] = ..., permitted: _Optional[_Iterable[str]] = ..., answers: _Optional[_Iterable[str]] = ..., can_ask: _Optional[bool] = ..., plan_only: _Optional[bool] = ..., task_id: _Optional[str] = ..., scene: _Optional[str] = ..., standalone: _Optional[bool] = ...) -> None: ...

class RunTaskResponse(_message.Message):
    __slots__ = ("observed", "planned", "decided", "started", "stopped", "result")
    OBSERVED_FIELD_NUMBER: _ClassVar[int]
    PLANNED_FIELD_NUMBER: _ClassVar[int]
    DECIDED_FIELD_NUMBER: _ClassVar[int]
    STARTED_FIELD_NUMBER: _ClassVar[int]
    STOPPED_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    observed: Observed
    planned: Planned
    decided: Decided
    started: Started
    stopped: Stopped
    result: Result
    def __init__(self, observed: _Optional[_Union[Observed, _Mapping]] = ..., planned: _Optional[_Union[Planned, _Mapping]] = ..., decided: _Optional[_Union[Decided, _Mapping]] = ..., started: _Optional[_Union[Started, _Mapping]] = ..., stopped: _Optional[_Union[Stopped, _Mapping]] = ..., result: _Optional[_Union[Result, _Mapping]] = ...) -> None: ...

class Observed(_message.Message):
    __slots__ = ("scene",)
    SCENE_FIELD_NUMBER: _ClassVar[int]
    scene: str
    def __init__(self, scene: _Optional[str] = ...) -> None: ...

class Planned(_message.Message):
    __slots__ = ("intents", "reasoning", "forbidden", "understood_as")
    INTENTS_FIELD_NUMBER: _ClassVar[int]
    REASONING_FIELD_NUMBER: _ClassVar[int]
    FORBIDDEN_FIELD_NUMBER: _ClassVar[int]
    UNDERSTOOD_AS_FIELD_NUMBER: _ClassVar[int]
    intents: _containers.RepeatedScalarFieldContainer[str]
    reasoning: str
    forbidden: _containers.RepeatedScalarFieldContainer[str]
    understood_as: str
    def __init__(self, intents: _Optional[_Iterable[str]] = ..., reasoning: _Optional[str] = ..., forbidden: _Optional[_Iterable[str]] = ..., understood_as: _Optional[str] = ...) -> None: ...

class Candidate(_message.Message):
    __slots__ = ("skill", "say", "can", "weight", "chain", "affordance")
    SKILL_FIELD_NUMBER: _ClassVar[int]
    SAY_FIELD_NUMBER: _ClassVar[int]
    CAN_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    CHAIN_FIELD_NUMBER: _ClassVar[int]
    AFFORDANCE_FIELD_NUMBER: _ClassVar[int]
    skill: str
    say: float
    can: float
    weight: float
    chain: _containers.RepeatedScalarFieldContainer[str]
    affordance: str
    def __init__(self, skill: _Optional[str] = ..., say: _Optional[float] = ..., can: _Optional[float] = ..., weight: _Optional[float] = ..., chain: _Optional[_Iterable[str]] = ..., affordance: _Optional[str] = ...) -> None: ...

class Decided(_message.Message):
    __slots__ = ("candidates", "choice", "note")
    CANDIDATES_FIELD_NUMBER: _ClassVar[int]
    CHOICE_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    candidates: _containers.RepeatedCompositeFieldContainer[Candidate]
    choice: str
    note: str
    def __init__(self, candidates: _Optional[_Iterable[_Union[Candidate, _Mapping]]] = ..., choice: _Optional[str] = ..., note: _Optional[str] = ...) -> None: ...

class Started(_message.Message):
    __slots__ = ("skill", "reason")
    SKILL_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    skill: str
    reason: str
    def __init__(self, skill: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class Stopped(_message.Message):
    __slots__ = ("skill", "succeeded", "steps", "judged_by")
    SKILL_FIELD_NUMBER: _ClassVar[int]
    SUCCEEDED_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    JUDGED_BY_FIELD_NUMBER: _ClassVar[int]
    skill: str
    succeeded: bool
    steps: int
    judged_by: str
    def __init__(self, skill: _Optional[str] = ..., succeeded: _Optional[bool] = ..., steps: _Optional[int] = ..., judged_by: _Optional[str] = ...) -> None: ...

class Result(_message.Message):
    __slots__ = ("outcome", "message", "steps", "side_effects", "choices", "permission", "task_id", "unverified", "unassessed", "scored_by")
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    SIDE_EFFECTS_FIELD_NUMBER: _ClassVar[int]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    PERMISSION_FIELD_NUMBER: _ClassVar[int]
    TASK_ID_FIELD_NUMBER: _ClassVar[int]
    UNVERIFIED_FIELD_NUMBER: _ClassVar[int]
    UNASSESSED_FIELD_NUMBER: _ClassVar[int]
    SCORED_BY_FIELD_NUMBER: _ClassVar[int]
    outcome: Outcome
    message: str
    steps: _containers.RepeatedScalarFieldContainer[str]
    side_effects: _containers.RepeatedScalarFieldContainer[str]
    choices: _containers.RepeatedScalarFieldContainer[str]
    permission: str
    task_id: str
    unverified: _containers.RepeatedScalarFieldContainer[str]
    unassessed: _containers.RepeatedScalarFieldContainer[str]
    scored_by: str
    def __init__(self, outcome: _Optional[_Union[Outcome, str]] = ..., message: _Optional[str] = ..., steps: _Optional[_Iterable[str]] = ..., side_effects: _Optional[_Iterable[str]] = ..., choices: _Optional[_Iterable[str]] = ..., permission: _Optional[str] = ..., task_id: _Optional[str] = ..., unverified: _Optional[_Iterable[str]] = ..., unassessed: _Optional[_Iterable[str]] = ..., scored_by: _Optional[str] = ...) -> None: ...

class AnswerQuestionRequest(_message.Message):
    __slots__ = ("robot_id", "task_id", "choice", "permit")
    ROBOT_ID_FIELD_NUMBER: _ClassVar[int]
    TASK_ID_FIELD_NUMBER: _ClassVar[int]
    CHOICE_FIELD_NUMBER: _ClassVar[int]
    PERMIT_FIELD_NUMBER: _ClassVar[int]
    robot_id: str
    task_id: str
    choice: str
    permit: bool
    def __init__(self, robot_id: _Optional[str] = ..., task_id: _Optional[str] = ..., choice: _Optional[str] = ..., permit: _Optional[bool] = ...) -> None: ...

class AnswerQuestionResponse(_message.Message):
    __slots__ = ("event",)
    EVENT_FIELD_NUMBER: _ClassVar[int]
    event: RunTaskResponse
    def __init__(self, event: _Optional[_Union[RunTaskResponse, _Mapping]] = ...) -> None: ...

class CancelTaskRequest(_message.Message):
    __slots__ = ("robot_id", "task_id")
    ROBOT_ID_FIELD_NUMBER: _ClassVar[int]
    TASK_ID_FIELD_NUMBER: _ClassVar[int]
    robot_id: str
    task_id: str
    def __init__(self, robot_id: _Optional[str] = ..., task_id: _Optional[str] = ...) -> None: ...

class CancelTaskResponse(_message.Message):
    __slots__ = ("cancelled",)
    CANCELLED_FIELD_NUMBER: _ClassVar[int]
    cancelled: bool
    def __init__(self, cancelled: _Optional[bool] = ...) -> None: ...

class Option(_message.Message):
    __slots__ = ("text", "can")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    CAN_FIELD_NUMBER: _ClassVar[int]
    text: str
    can: float
    def __init__(self, text: _Optional[str] = ..., can: _Optional[float] = ...) -> None: ...

class RankOptionsRequest(_message.Message):
    __slots__ = ("request", "options", "steps", "scene")
    REQUEST_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    SCENE_FIELD_NUMBER: _ClassVar[int]
    request: str
    options: _containers.RepeatedCompositeFieldContainer[Option]
    steps: _containers.RepeatedScalarFieldContainer[str]
    scene: str
    def __init__(self, request: _Optional[str] = ..., options: _Optional[_Iterable[_Union[Option, _Mapping]]] = ..., steps: _Optional[_Iterable[str]] = ..., scene: _Optional[str] = ...) -> None: ...

class RankedOption(_message.Message):
    __slots__ = ("text", "say", "can", "score")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SAY_FIELD_NUMBER: _ClassVar[int]
    CAN_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    text: str
    say: float
    can: float
    score: float
    def __init__(self, text: _Optional[str] = ..., say: _Optional[float] = ..., can: _Optional[float] = ..., score: _Optional[float] = ...) -> None: ...

class RankOptionsResponse(_message.Message):
    __slots__ = ("options",)
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    options: _containers.RepeatedCompositeFieldContainer[RankedOption]
    def __init__(self, options: _Optional[_Iterable[_Union[RankedOption, _Mapping]]] = ...) -> None: ...

class Run(_message.Message):
    __slots__ = ("id", "started", "library", "request", "scene", "planned", "result", "good", "state_channels", "moments")
    ID_FIELD_NUMBER: _ClassVar[int]
    STARTED_FIELD_NUMBER: _ClassVar[int]
    LIBRARY_FIELD_NUMBER: _ClassVar[int]
    REQUEST_FIELD_NUMBER: _ClassVar[int]
    SCENE_FIELD_NUMBER: _ClassVar[int]
    PLANNED_FIELD_NUMBER: _ClassVar[int]
    RESULT_FIELD_NUMBER: _ClassVar[int]
    GOOD_FIELD_NUMBER: _ClassVar[int]
    STATE_CHANNELS_FIELD_NUMBER: _ClassVar[int]
    MOMENTS_FIELD_NUMBER: _ClassVar[int]
    id: int
    started: str
    library: str
    request: RunTaskRequest
    scene: str
    planned: Planned
    result: Result
    good: bool
    state_channels: _containers.RepeatedScalarFieldContainer[str]
    moments: _containers.RepeatedCompositeFieldContainer[Moment]
    def __init__(self, id: _Optional[int] = ..., started: _Optional[str] = ..., library: _Optional[str] = ..., request: _Optional[_Union[RunTaskRequest, _Mapping]] = ..., scene: _Optional[str] = ..., planned: _Optional[_Union[Planned, _Mapping]] = ..., result: _Optional[_Union[Result, _Mapping]] = ..., good: _Optional[bool] = ..., state_channels: _Optional[_Iterable[str]] = ..., moments: _Optional[_Iterable[_Union[Moment, _Mapping]]] = ...) -> None: ...

class Moment(_message.Message):
    __slots__ = ("seconds", "event", "state")
    SECONDS_FIELD_NUMBER: _ClassVar[int]
    EVENT_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    seconds: float
    event: RunTaskResponse
    state: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, seconds: _Optional[float] = ..., event: _Optional[_Union[RunTaskResponse, _Mapping]] = ..., state: _Optional[_Iterable[float]] = ...) -> None: ...

class ListRunsRequest(_message.Message):
    __slots__ = ("before",)
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    before: int
    def __init__(self, before: _Optional[int] = ...) -> None: ...

class ListRunsResponse(_message.Message):
    __slots__ = ("runs",)
    RUNS_FIELD_NUMBER: _ClassVar[int]
    runs: _containers.RepeatedCompositeFieldContainer[Run]
    def __init__(self, runs: _Optional[_Iterable[_Union[Run, _Mapping]]] = ...) -> None: ...

class GetRunRequest(_message.Message):
    __slots__ = ("id",)
    ID_FIELD_NUMBER: _ClassVar[int]
    id: int
    def __init__(self, id: _Optional[int] = ...) -> None: ...

class GetRunResponse(_message.Message):
    __slots__ = ("run",)
    RUN_FIELD_NUMBER: _ClassVar[int]
    run: Run
    def __init__(self, run: _Optional[_Union[Run, _Mapping]] = ...) -> None: ...

class MarkRunRequest(_message.Message):
    __slots__ = ("id", "good")
    ID_FIELD_NUMBER: _ClassVar[int]
    GOOD_FIELD_NUMBER: _ClassVar[int]
    id: int
    good: bool
    def __init__(self, id: _Optional[int] = ..., good: _Optional[bool] = ...) -> None: ...

class MarkRunResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class DeleteRunRequest(_message.Message):
    __slots__ = ("id",)
    ID_FIELD_NUMBER: _ClassVar[int]
    id: int
    def __init__(self, id: _Optional[int] = ...) -> None: ...

class DeleteRunResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...
