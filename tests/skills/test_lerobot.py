import json
import shutil

import numpy as np
import pytest
from affordant.core.errors import AffordantError
from affordant.skills import load_policy
from affordant.skills.checkpoints import save_policy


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
