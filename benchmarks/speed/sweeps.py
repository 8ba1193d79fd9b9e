"""An evaluation of many kitchen cases, side by side and one at a time. The time is that of all the cases."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import transformers
from floors import Work, language_work
from report import Check, Row, Setting
from turns import Player, alternate

_MORE_CASES = Path(__file__).parents[1] / "suites" / "kitchen_calibration.jsonl"
_WARM_UP, _TURNS = 2, 4


def rows(setting: Setting) -> Iterator[Row]:
    for size, count in setting.sizes(("360M", 16), ("135M", 200)):
        model = f"HuggingFaceTB/SmolLM2-{size}-Instruct"
        common = {"model": model, "more": [_MORE_CASES]}
        with (
            Player("our_sweep", jobs=None, out=setting.scratch / f"together{count}", **common) as ours,
            Player("our_sweep", jobs=1, out=setting.scratch / f"alone{count}", **common) as peer,
        ):
            spans = pairwise([-_WARM_UP, *range(0, count + 1, count // _TURNS)])
            together, alone = alternate({"ours": ours, "peer": peer}, spans).values()
        plans = [[plan for answer in side.answers for plan in answer["plans"]] for side in (together, alone)]
        same = sum(first == second for first, second in zip(*plans, strict=True))
        config = transformers.AutoConfig.from_pretrained(model)
        operations = sum(
            language_work(config, *each).operations for answer in alone.answers for each in answer["passes"]
        )
        check = Check(same == count, f"same plan in {same} of {count}")
        times = [sum(together.seconds)], [sum(alone.seconds)]
        yield Row(
            f"sweep, {count} cases, {size}", "ourselves, one at a time", *times, Work(operations, 0).floor(), check
        )
