"""Our stateless call."""

import sys

from affordant.client import SkillClient
from harness import CAMERAS, CHUNK, OBSERVATION, PORT, QUALITY, ROLE, SIZE, TRIPS, ready, time_calls

SKILL = "put the cube by the window"


def serve() -> None:
    from dataclasses import replace

    from affordant.services.endpoint import Endpoint
    from affordant.services.server import serving
    from affordant.skills.library import Library, Thought

    library = Library.load()
    library.manifest = library.manifest.model_copy(update={"cameras": dict.fromkeys(CAMERAS, SIZE)})
    library.shapes = {name: value.shape for name, value in OBSERVATION.items()}
    library.think = lambda queries: [Thought(0, CHUNK) for _ in queries]
    skill = library.skills[library.index(SKILL)]
    skill.step_limit, skill.policy.config = TRIPS + 1, replace(skill.policy.config, n_action_steps=1)
    with serving(lambda: library, endpoint=Endpoint(port=PORT)):
        ready()
        sys.stdin.read()


def call() -> None:
    skills = SkillClient(f"127.0.0.1:{PORT}")
    time_calls(lambda: skills.predict(SKILL, OBSERVATION, jpeg_quality=QUALITY or None).actions)


if __name__ == "__main__":
    serve() if ROLE == "server" else call()
