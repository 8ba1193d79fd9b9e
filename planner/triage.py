"""Act, decline or ask: settled before any motion, from `say` alone."""

from .events import TaskEnded
from .language import ASK, DONE, History, Reading, Say, Step, likeliest

MOST_INTENTS = 16
_ASK_SHARE = 0.5  # A question is asked when it is at least this likely, relative to the likeliest first step.


def triage(reading: Reading) -> frozenset[int]:
    """Reads the whole request as steps, and returns the skills that it forbids. Raises `TaskEnded` unless to act."""
    plan: History = ()
    while True:
        say = understood(reading, plan)
        wanted = likeliest(say)
        if say.get(ASK, 0.0) >= _ASK_SHARE * say[wanted]:
            options = sorted((option for option in say if option >= 0), key=lambda option: -say[option])
            choices = tuple(reading.skills[option].name for option in options[:3])
            raise TaskEnded("needs_answer", _question(choices), choices)
        if wanted == DONE:
            return reading.forbidden(plan)
        plan += (Step(wanted),)


def understood(reading: Reading, plan: History) -> Say:
    """The next step's `say`, unless too much of the probability leaves the skills for something else."""
    if len(plan) > MOST_INTENTS:
        raise TaskEnded("declined", f"The request reads as more than {MOST_INTENTS} steps.")
    say = reading.say(plan)
    if (total := sum(say.values())) < reading.spec.decline_below:
        part = f"what follows {reading.skills[plan[-1].skill].name!r}" if plan else "that"
        raise TaskEnded(
            "declined", f"I have no skill for {part}: only {total:.0%} of the model's answer fits my skills."
        )
    return say


def _question(choices: tuple[str, ...]) -> str:
    return f"Which do you mean: {', or '.join(choices)}?" if len(choices) > 1 else "What exactly should I do?"
