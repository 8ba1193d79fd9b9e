import subprocess
import sys

PROGRAM = """
from concurrent.futures import ThreadPoolExecutor
import torch
from affordant.core.devices import use_threads

def in_a_thread(work):
    return ThreadPoolExecutor(1).submit(work).result()

torch.set_num_threads(3)
print(in_a_thread(lambda: use_threads(1) or torch.get_num_threads()))
print(in_a_thread(torch.get_num_threads), torch.get_num_threads())
"""


def test_one_threads_share_of_the_cores_is_its_own():
    assert subprocess.check_output([sys.executable, "-c", PROGRAM], text=True).split() == ["1", "3", "3"]
