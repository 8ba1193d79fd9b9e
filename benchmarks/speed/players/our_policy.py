from dataclasses import replace

from affordant.skills import load_policy
from affordant.skills.policies.noise_schedule import NoiseSchedule
from play import SETTINGS, play
from scenes import scene

policy = load_policy(SETTINGS.folder, "cpu", SETTINGS.precision)
if steps := getattr(SETTINGS, "steps", None):
    policy.schedule = NoiseSchedule(replace(policy.config, num_inference_steps=steps))
SCENES = [scene(SETTINGS.family, SETTINGS.size, seed) for seed in range(16)]

play(lambda seed: policy.predict(*SCENES[seed]))
