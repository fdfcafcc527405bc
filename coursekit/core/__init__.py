"""The small library: one file for each idea, as its lesson builds it.

These files use only Python, pandas and each other, so the folder can be copied into any project.
They trust their arguments. The rest of coursekit checks those, sets limits, and draws the results.
"""
