"""Simulated robots, with their scripted teachers and goal checks."""
