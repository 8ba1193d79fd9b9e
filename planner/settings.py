"""How the planner works. docs/figures.md compares the defaults with other values."""

from typing import Literal

from pydantic import BaseModel, Field

Method = Literal["affordant", "saycan", "language", "affordances", "generate", "nearest"]


class Settings(BaseModel, extra="forbid", frozen=True):
    method: Method = "affordant"
    """Any other is a baseline, which runs what it chooses without the planner's checks."""

    threshold: float = Field(default=0.5, gt=0, le=1)
    """Nothing runs whose `can` is lower, and no chain starts whose probability is."""
    longest_chain: int = Field(default=4, ge=0)
    most_failures: int = Field(default=4, ge=1)
    """Of one skill in one task. Each failure before that discounts the skill's weight."""
    most_attempts: int = Field(default=40, ge=1)
    """Skills tried in one task, and steps in one plan."""
    most_repeats: int = Field(default=3, ge=1)
    """How often a plan may take the same skill in the same state."""

    beam: int = Field(default=3, ge=1)
    """How many plans of each length may be followed up. One is greedy."""
    plan_length_correction: float = Field(default=1.0, ge=0, le=1)
    """At 0, plans compete on likelihood, which favours short ones. At 1, a step costs only its gap to the best."""
    length_bonus: float = Field(default=0.0, ge=0, le=5)
    """Added to a skill's log-probability for each word of its text."""
    prior_correction: float = Field(default=0.0, ge=0, le=1)
    """`say` is divided by this power of what the model says to an empty request."""

    retrieved: int | None = Field(default=None, ge=0)
    habits: float | None = Field(default=None, ge=0, le=1)
    """Each of these two takes the place of the prompt's own."""
    scene: bool = True
    feedback: bool = True
    reasoning: bool = False
    """Each of these three is in the prompt only if the prompt file also has a template for it."""
