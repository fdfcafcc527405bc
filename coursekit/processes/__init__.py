"""Processes that send each other messages, their scheduler, and diagrams of what they did."""

from coursekit.processes.model import Crash, History, Life, Process, Shell

__all__ = ["Crash", "History", "Life", "Process", "Shell"]
