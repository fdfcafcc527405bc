"""Processes that send each other messages, their scheduler, and diagrams of what they did."""

from coursekit.core.actors import ProcessGenerator
from coursekit.processes.shell import Crash, History, Process, Shell

__all__ = ["Crash", "History", "ProcessGenerator", "Process", "Shell"]
