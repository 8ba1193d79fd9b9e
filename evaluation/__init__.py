"""Suites, sweeps, statistics and reports."""
