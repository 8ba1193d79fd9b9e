import copy

import numpy as np
import pytest
import torch
from affordant.core.devices import has_fast_bfloat16
from affordant.core.errors import AffordantError
from affordant.skills import load_policy
from affordant.skills.layers import Conv1d, Dropout, linear
from affordant.skills.library import SHIPPED
from affordant.skills.policies.transformer import Attention, TransformerConfig
from affordant.skills.weights import weights_hash
from random_networks import CONFIGS, observed, random_policy


def predicted(policy, rows=2):
    torch.manual_seed(0)
    return policy.predict(observed(policy.config, rows, 0))


@pytest.mark.parametrize("name", CONFIGS)
def test_an_accelerated_policy_predicts_the_same_and_keeps_its_weights(name):
    plain, fast = random_policy(name), random_policy(name).accelerated()
    for rows in (1, 5):
        np.testing.assert_allclose(predicted(fast, rows), predicted(plain, rows), atol=1e-4)
    assert weights_hash(fast) == weights_hash(plain)
    if has_fast_bfloat16(torch.device("cpu")):
        gap = np.abs(predicted(fast.accelerated("bfloat16")) - predicted(plain)).max()
        assert gap < 0.15 and (gap > 1e-4 or plain.config.family in ("bc", "ibc", "mdn"))  # These round only cameras.


def test_new_weights_are_never_shadowed_by_the_faster_copy():
    policy, other = random_policy("act").accelerated(), random_policy("act")
    before = predicted(policy)
    other.encoder.layers[0].feed_forward[0].weight.data *= 2
    policy.load_state_dict(other.state_dict())
    np.testing.assert_allclose(predicted(policy), predicted(other), atol=1e-4)
    for each in (copy.deepcopy(policy), policy.train().eval()):
        each.encoder.layers[0].feed_forward[0].weight.data /= 2
        np.testing.assert_allclose(predicted(each), before, atol=1e-4)
    assert np.abs(before - predicted(other)).max() > 1e-2


def test_an_unknown_precision_is_refused():
    with pytest.raises(AffordantError, match="float32, bfloat16"):
        load_policy(SHIPPED / "policies" / "cube", precision="int8")


@pytest.mark.parametrize("by_onednn", [False, True])
def test_large_products_have_torchs_gradients(by_onednn, monkeypatch):
    monkeypatch.setattr("affordant.skills.layers._TRANSPOSES_QUICKLY", by_onednn)
    torch.manual_seed(0)
    given = [torch.randn(shape, requires_grad=True) for shape in ((3, 70, 200), (130, 200), (130,))]
    ours, theirs = (
        torch.autograd.grad(each(*given).square().mean(), given) for each in (linear, torch.nn.functional.linear)
    )
    torch.testing.assert_close(ours, theirs)


@pytest.mark.parametrize("stride", [1, 2])
def test_a_wide_convolution_is_torchs(stride):
    layer, signal = Conv1d(256, 256, 5, stride, 2), torch.randn(3, 256, 8)
    torch.testing.assert_close(layer(signal), torch.nn.Conv1d.forward(layer, signal))


def test_dropout_follows_torchs_seed_and_keeps_the_mean():
    def dropped(seed):
        torch.manual_seed(seed)
        return Dropout(0.25)(torch.ones(7, 9001))

    assert dropped(0).equal(dropped(0)) and not dropped(0).equal(dropped(1))
    assert ((dropped(0) == 0).float().mean(), dropped(0).mean()) == pytest.approx((0.25, 1), abs=0.01)
    assert Dropout(0.25).eval()(torch.ones(9)).all()


@pytest.mark.parametrize("training", [False, True])
def test_attention_is_torchs(training):
    torch.manual_seed(0)
    ours, theirs = Attention(TransformerConfig()).train(training), torch.nn.MultiheadAttention(64, 4, batch_first=True)
    theirs.load_state_dict(ours.state_dict())
    parts, padding = torch.randn(3, 2, 5, 64), torch.arange(5) > torch.tensor([[2], [9]])
    torch.testing.assert_close(ours(*parts, padding[:, None, None]), theirs(*parts, key_padding_mask=padding)[0])
