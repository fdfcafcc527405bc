"""Handing the course out: a learner's own copy, and JupyterLab opened on it."""
