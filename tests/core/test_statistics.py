import numpy as np
import pytest
from affordant.core.errors import AffordantError
from affordant.core.statistics import paired, share
from affordant.evaluation.calibration import rival_threshold
from hypothesis import given
from hypothesis import strategies as st


def test_independent_outcomes_get_wilsons_interval():
    found = share([True] * 81 + [False] * 182)  # Newcombe 1998, the first example.
    assert (found.low, found.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)


@given(st.lists(st.booleans(), min_size=1, max_size=40), st.integers(2, 5))
def test_copies_within_a_cluster_add_no_confidence(outcomes, copies):
    once, again = share(outcomes), share(outcomes * copies, list(range(len(outcomes))) * copies)
    assert (again.low, again.high) == pytest.approx((once.low, once.high))
    assert once.low <= once.rate + 1e-9 <= once.high + 2e-9


def test_the_paired_test_is_mcnemars_and_respects_clusters():
    before, after = [False] * 6 + [True] * 44, [True] * 50
    apart, together = paired(before, after, range(50)), paired(before, after, [index // 3 for index in range(50)])
    assert (apart.mean, apart.gained, apart.lost) == (0.12, 6, 0)
    assert (apart.p_value, together.p_value) == pytest.approx((2 / 2**6, 2 / 2**2), rel=0.1)
    assert together.low < 0 < apart.low
    same = paired(after, after, range(50))
    assert same.p_value == 1
    assert same.low < 0 < same.high


def test_conformal_sets_have_their_coverage():
    draws = np.random.default_rng(0).random((4000, 20))
    covered = [new >= rival_threshold(known, 0.9) for *known, new in draws]
    assert np.mean(covered) == pytest.approx(0.9, abs=0.015)
    with pytest.raises(AffordantError, match="takes 19 cases"):
        rival_threshold([1.0] * 18, 0.95)
