"""Connects a robot to a running `affordant serve`, and gives it two requests.

The simulator runs against the clock here, as an arm would. `SimpleHardware` makes one from your own two functions.
"""

import sys

from affordant.client import Controller, PlannerClient
from affordant.client.planner import outcome_name
from affordant.worlds.tabletop.simulator import Tabletop

address = sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:50051"

with Controller(address, "my-arm", Tabletop()), PlannerClient(address) as planner:
    for request in ("open the drawer", "open the window"):
        result = planner.run("my-arm", request)
        print(outcome_name(result), list(result.steps))
