"""Demonstrations, rollouts and the training of everything in a skill library."""
