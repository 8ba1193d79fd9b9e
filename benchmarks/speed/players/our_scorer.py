from affordant.planner import LocalScorer
from play import SETTINGS, play

scorer = LocalScorer(SETTINGS.model, "cpu", SETTINGS.precision)
scorer.keep(SETTINGS.prefix)


def answer(question: dict) -> object:
    decide = scorer.score if question.get("scores") else scorer.best
    return decide(SETTINGS.prefix + question["request"], question["options"])


play(answer)
