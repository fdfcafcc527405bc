"""Plausible answers to every exercise, one module to a set.

WRONG maps an exercise to its mistakes by name, and RIGHT to other answers that must pass. An
answer is source code, or a list of (old, new) edits to the solution.
"""
