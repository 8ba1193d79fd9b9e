import pytest
import torch
from affordant.core.skill_info import SkillInfo
from affordant.planner import habits
from affordant.planner.examples import Example
from affordant.planner.pool import FEWEST_FOR_HABITS, Pool
from affordant.planner.prompt_file import load_prompt
from affordant.planner.say import DONE, OTHER, likeliest
from affordant.planner.text_encoder import TextEncoder

NAMES = ["find the cloth", "find the mug", "turn on the tap", "turn off the tap"]
PLANS = {
    "fetch the rag": ["find the cloth"],
    "rinse the beaker": ["find the mug", "turn on the tap", "turn off the tap"],
    "walk the dog": ["walk the dog"],
}


def pool_of(count):
    plans = list(PLANS.items())
    examples = [Example(request=f"{plans[n % 3][0]} {n % 20}", steps=plans[n % 3][1]) for n in range(count)]
    return Pool(load_prompt("general"), [SkillInfo((name,), "auto") for name in NAMES], examples)


def test_a_large_pool_teaches_its_words_and_its_routines_once(monkeypatch):
    def next_steps():
        pool = pool_of(FEWEST_FOR_HABITS)
        asked = [("please fetch a rag", []), ("rinse my beaker", [1, 2]), ("rinse my beaker", [1, 2, 3]), ("walk", [])]
        return [pool.advise(request, "", 0, habits=True).habit(steps) for request, steps in asked]

    learned = next_steps()
    assert list(map(likeliest, learned)) == [0, 3, DONE, OTHER]
    assert sum(learned[0].values()) == pytest.approx(1)
    monkeypatch.setattr(habits.Habits, "learn", lambda *_: pytest.fail("they are on disk"))
    assert next_steps() == learned


def test_a_small_pool_is_only_retrieved_from_and_shows_no_copies():
    advice = pool_of(120).advise("clean that beaker", "", 20, habits=True)
    assert advice.habit is None
    assert {example.request for example in advice.nearest} == {f"rinse the beaker {n}" for n in range(20)}


@pytest.fixture
def use_threads():
    usual = torch.get_num_threads()
    yield torch.set_num_threads
    torch.set_num_threads(usual)


def test_what_is_on_disk_serves_any_number_of_threads(use_threads):
    def fingerprint(threads):
        use_threads(threads)
        return TextEncoder(load_prompt("general").embedder).fingerprint

    assert fingerprint(1) == fingerprint(2)


def test_two_threads_learn_the_same_habits_each_time(use_threads, monkeypatch):
    use_threads(2)
    monkeypatch.setattr(habits, "_BATCH", 1024)  # A small batch is not shared between threads.
    monkeypatch.setattr(habits, "cached_tensors", lambda _, __, learn: learn())
    first, second = (pool_of(FEWEST_FOR_HABITS).advise("rinse it", "", 0, habits=True).habit([1]) for _ in range(2))
    assert first == second
