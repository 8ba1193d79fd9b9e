"""The planner in a LangChain chain. Start `affordant serve`, then: python examples/langchain_planner.py"""

import sys

from affordant.client import Controller, PlannerClient
from affordant.services.langchain import planner_runnable
from affordant.worlds.tabletop.simulator import Tabletop
from langchain_core.prompts import PromptTemplate


def main(address: str = "127.0.0.1:50051") -> None:
    with Controller(address, "chained-arm", Tabletop(), lockstep=True), PlannerClient(address) as planner:
        chain = PromptTemplate.from_template("open the {thing}") | planner_runnable(planner, "chained-arm")
        for event in chain.stream({"thing": "drawer"}):
            if event["event"] == "started":
                print("running:", event["skill"])
        print(chain.invoke({"thing": "window"})["outcome"])


if __name__ == "__main__":
    main(*sys.argv[1:])
