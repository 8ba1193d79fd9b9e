import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
from affordant.core.errors import AffordantError
from affordant.skills import load_policy
from affordant.skills.checkpoints import save_policy
from seeded_checkpoints import inputs, read_case, write_checkpoint

CASES = sorted(path.name.partition(".")[0] for path in (Path(__file__).parent / "lerobot_cases").iterdir())


def recorded(name, folder, **changes):
    case = read_case(name)
    case["files"]["config.json"] |= changes
    write_checkpoint(case, folder)
    return case, *inputs(case["files"]["config.json"])


@pytest.mark.parametrize("name", CASES)
def test_camera_policies_match_lerobot_before_and_after_saving(tmp_path, name):
    case, observation, noise = recorded(name, tmp_path)

    def error(policy, observation):
        torch.manual_seed(0)
        return np.abs(policy.predict(observation, noise if case["takes_noise"] else None) - case["action"]).max()

    save_policy(policy := load_policy(tmp_path), tmp_path / "ours")
    pictures = {name: value for name, value in observation.items() if value.dtype == np.uint8}
    as_lerobot_has_them = {name: np.moveaxis(value, -1, -3) / 255 for name, value in pictures.items()}
    assert error(policy, observation) < 1e-4
    assert error(load_policy(tmp_path / "ours"), observation | as_lerobot_has_them) < 1e-4
    for name, value in pictures.items():  # The comparison would notice one camera being one pixel out.
        assert error(policy, observation | {name: np.roll(value, 1, axis=-2)}) > 1e-4


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda picture: picture.astype("f4"), "floats from 0 to 1"),
        (lambda picture: picture.astype(int), "must be uint8"),
        (lambda picture: picture.swapaxes(1, 2), r"needs \(batch, 96, 64, 3\)"),
    ],
)
def test_a_wrong_picture_is_refused(tmp_path, change, cause):
    _, observation, _ = recorded("act_two_sizes", tmp_path)
    observation["observation.images.top"] = change(observation["observation.images.top"])
    with pytest.raises(AffordantError, match=cause):
        load_policy(tmp_path).predict(observation)


@pytest.mark.parametrize(
    "change",
    [
        {"vision_backbone": "resnet50"},
        {"crop_shape": [200, 20]},
        {"dtype": "bfloat16"},
        {"replace_final_stride_with_dilation": True},
        {"an_option_of_next_year": False},
    ],
    ids=str,
)
def test_a_setting_is_never_ignored(tmp_path, change):
    recorded("ddpm_cropped", tmp_path, **change)
    with pytest.raises(AffordantError, match=next(iter(change))):
        load_policy(tmp_path)


@pytest.mark.parametrize("family", ["act", "diffusion"])
def test_outputs_match_lerobot_before_and_after_saving(outside_data, tmp_path, family):
    case = dict(np.load(outside_data / "lerobot" / f"{family}.npz"))
    policy = load_policy(outside_data / "lerobot" / family)
    save_policy(policy, tmp_path / "ours")
    for each in (policy, load_policy(tmp_path / "ours")):
        np.testing.assert_allclose(each.predict(case, case.get("noise")), case["action"], atol=1e-4)


@pytest.mark.parametrize(
    ("file", "change", "cause"),
    [
        ("config.json", lambda c: c["input_features"].update({"observation.images.top": {}}), "observation.images.top"),
        ("config.json", lambda c: c.update(type="pi0"), "'pi0'"),
        ("config.json", lambda c: c.update(n_encoder_layers=3), "lacks the weight"),
        ("policy_preprocessor.json", lambda c: c["steps"][0]["config"].update(rename_map={"a": "b"}), "rename"),
        (
            "policy_preprocessor.json",
            lambda c: c["steps"][3]["config"]["norm_map"].update(STATE="QUANTILES"),
            "QUANTILES",
        ),
    ],
)
def test_what_is_not_supported_is_refused_by_name(outside_data, tmp_path, file, change, cause):
    for path in (outside_data / "lerobot" / "act").iterdir():
        shutil.copyfile(path, tmp_path / path.name)
    content = json.loads((tmp_path / file).read_text())
    change(content)
    (tmp_path / file).write_text(json.dumps(content))
    with pytest.raises(AffordantError, match=cause):
        load_policy(tmp_path)
