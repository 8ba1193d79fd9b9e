"""A user's own symbolic world: a PDDL domain and problem, with words for its actions and facts."""
