"""An agent with the robot as its tools. Start `affordant serve --no-planner`, then give a model that can call tools:

python examples/langchain_agent.py ollama:qwen3
"""

import sys

from affordant.client import Controller, SkillClient
from affordant.services.langchain import robot_tools
from affordant.worlds.tabletop.simulator import Tabletop
from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel


def main(model: str | BaseChatModel, address: str = "127.0.0.1:50051") -> None:
    with Controller(address, "agents-arm", Tabletop(), lockstep=True), SkillClient(address) as skills:
        agent = create_agent(model, robot_tools(skills, "agents-arm"), system_prompt="You work a robot. Look first.")
        for message in agent.invoke({"messages": [("user", "Open the drawer, please.")]})["messages"]:
            message.pretty_print()


if __name__ == "__main__":
    main(*sys.argv[1:])
