"""A library and its skills, as messages."""

from affordant.v1 import features_pb2
from affordant.v1 import skills_pb2 as pb

from ..client.action_channels import encode_action_space
from ..core.errors import AffordantError
from ..core.features import ACTION, Observation
from ..core.skill_info import SkillInfo
from ..skills.library import Library
from ..skills.skill import Skill


def listing(library: Library) -> pb.ListSkillsResponse:
    skills = [_listed(library, info) for info in library.infos]
    return pb.ListSkillsResponse(
        library=library.manifest.name,
        skills=skills,
        library_hash=library.hash,
        recovery=bool(library.recovery),
        state_channels=[each for name, own in library.manifest.channels.items() if name != ACTION for each in own],
    )


def state(library: Library, observation: Observation) -> list[float]:
    return [each for name in library.manifest.channels if name != ACTION for each in observation[name].tolist()]


def description(library: Library, name: str) -> pb.DescribeSkillResponse:
    index = library.index(name)
    entry, config = library.entries[index], library.skills[index].policy.config
    return pb.DescribeSkillResponse(
        skill=_listed(library, library.infos[index]),
        features=features(library),
        action=action_channels(library),
        rate=library.manifest.rate,
        checkpoint_hash=library.checkpoint_hashes[entry.policy],
        family=config.family,
        history=config.n_obs_steps,
        chunk_steps=config.chunk_steps,
        action_steps=config.n_action_steps,
        step_limit=entry.step_limit,
    )


def features(library: Library) -> list[features_pb2.Feature]:
    channels, units = library.manifest.channels, library.manifest.units
    return [
        features_pb2.Feature(
            name=name,
            shape=shape,
            channels=channels.get(name),
            units=[units.get(each, "") for each in channels.get(name, ())],
        )
        for name, shape in library.shapes.items()
    ]


def action_channels(library: Library) -> list[features_pb2.ActionChannel]:
    return encode_action_space(library.actions, library.manifest.units)


def requested_skill(library: Library, request: pb.PredictRequest | pb.ExecuteSkillRequest) -> Skill:
    if request.WhichOneof("motion") is None:
        raise AffordantError("give a `skill`, or `recovery`")
    return library.motion(None if request.HasField("recovery") else library.index(request.skill))


def affordance_kind(info: SkillInfo) -> str:
    return f"AFFORDANCE_KIND_{info.affordance.upper()}"


def _listed(library: Library, info: SkillInfo) -> pb.Skill:
    return pb.Skill(
        texts=info.texts,
        enabling=f"ENABLING_{info.enabling.upper()}",
        side_effect=info.side_effect,
        undoes=[library.names[other] for other in sorted(info.undoes)],
        affordance=affordance_kind(info),
        detector=info.detector,
        lasts=info.lasts,
    )
