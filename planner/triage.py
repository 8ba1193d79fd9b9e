"""Act, decline or ask: settled from the words alone."""

from collections.abc import Sequence

from .events import TaskEnded
from .language import Reading
from .say import ASK, DONE, History, Say, Step, likeliest, option_name

MOST_CHOICES = 4


def draft(reading: Reading, most_steps: int, answers: Sequence[int]) -> History:
    """The request as steps, whatever the robot can do. Raises `TaskEnded` to decline or ask."""
    plan, unused = (), list(answers)
    while True:
        say = understood(reading, plan, most_steps)
        if (choices := doubts(reading, plan)) is not None and not unused:
            raise question(reading, choices)
        if (wanted := likeliest(say) if choices is None else unused.pop(0)) == DONE:
            return plan
        plan += (Step(wanted),)


def understood(reading: Reading, plan: History, most_steps: int) -> Say:
    """The next step's `say`, unless too much of the probability leaves the skills."""
    if sum(not step.failed for step in plan) > most_steps:
        raise TaskEnded("declined", f"The request reads as more than {most_steps} steps.")
    say = reading.say(plan)
    if (total := sum(say.values())) < reading.spec.decline_below:
        part = f"what follows {reading.skills[plan[-1].skill].name!r}" if plan else "that"
        raise TaskEnded("declined", f"I have no skill for {part}: only {total:.0%} of the model's answer fits mine.")
    return {option: probability for option, probability in say.items() if option != ASK} or {DONE: 0.0}


def doubts(reading: Reading, plan: History) -> list[int] | None:
    """If the words do not settle the next step, the skills that they might mean, the likeliest first."""
    if likeliest(reading.say(plan)) != ASK and (plan or not reading.advice.unclear):
        return None
    meant = reading.skills_meant(plan)
    return sorted(meant, key=lambda skill: -meant[skill])[:MOST_CHOICES]


def question(reading: Reading, options: Sequence[int]) -> TaskEnded:
    choices = tuple(option_name(reading.skills, option) for option in options)
    text = f"Which do you mean: {', or '.join(choices)}?" if len(choices) > 1 else "What exactly should I do?"
    return TaskEnded("needs_answer", text, choices)
