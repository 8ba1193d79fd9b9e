"""Act, decline or ask: settled before any motion, from the words alone."""

from .events import TaskEnded
from .language import ASK, DONE, History, Reading, Say, Step, likeliest

MOST_INTENTS = 16


def triage(reading: Reading) -> tuple[History, frozenset[int]]:
    """The request as steps, and the skills that it forbids. Raises `TaskEnded` to decline or ask."""
    plan: History = ()
    while (wanted := likeliest(understood(reading, plan))) != DONE:
        plan += (Step(wanted),)
    forbidden = reading.forbidden(plan)
    if not plan and not forbidden:
        raise TaskEnded("declined", "I found nothing in that request that I could do.")
    return plan, forbidden


def understood(reading: Reading, plan: History) -> Say:
    """The next step's `say`, unless too much of the probability goes to a question or leaves the skills."""
    if len(plan) > MOST_INTENTS:
        raise TaskEnded("declined", f"The request reads as more than {MOST_INTENTS} steps.")
    say = reading.say(plan)
    if (total := sum(say.values())) < reading.spec.decline_below:
        part = f"what follows {reading.skills[plan[-1].skill].name!r}" if plan else "that"
        raise TaskEnded("declined", f"I have no skill for {part}: only {total:.0%} of the model's answer fits mine.")
    if reading.signs.unclear or likeliest(say) == ASK:
        options = sorted(say.keys() - {DONE, ASK}, key=lambda option: -say[option])
        choices = tuple(reading.skills[option].name for option in options[:3])
        raise TaskEnded("needs_answer", _question(choices), choices)
    return {option: probability for option, probability in say.items() if option != ASK}


def _question(choices: tuple[str, ...]) -> str:
    return f"Which do you mean: {', or '.join(choices)}?" if len(choices) > 1 else "What exactly should I do?"
