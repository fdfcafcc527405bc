"""A fresh Jupyter kernel, held to limits of time and memory. It is not a sandbox."""

import os
import site
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty
from subprocess import DEVNULL
from threading import Event
from typing import NamedTuple

import psutil
import zmq
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

STOP = Event()  # set to have every kernel give up at once


class Limits(NamedTuple):
    seconds: float  # for one statement
    megabytes: int


class Lost(Exception):
    """The kernel has died, or has had to be stopped. It has a mistake's name, and what happened."""


class Kernel:
    def __init__(self, private: Path, megabytes: int) -> None:
        self.megabytes = megabytes
        (private / "home").mkdir()
        settings = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "TQDM_DISABLE": "1"}
        own = ["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "IPYTHONDIR"]
        settings |= dict.fromkeys(own, str(private / "home"))
        # The real home may have installed packages, and a list of fonts that is slow to make.
        shared = {"PYTHONUSERBASE": site.getuserbase()}
        shared["MPLCONFIGDIR"] = str(Path.home() / ".cache/matplotlib")
        self.manager = KernelManager(
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),  # so that it is this Python
            connection_file=str(private / "kernel.json"),
        )
        self.manager.start_kernel(
            cwd=str(private),
            env=shared | dict(os.environ) | settings,
            extra_arguments=["--HistoryManager.enabled=False"],
            stdout=DEVNULL,
            stderr=DEVNULL,
        )
        self.client = self.manager.blocking_client()
        self.client.context.setsockopt(zmq.RECONNECT_IVL, 10)  # milliseconds, until it is listening
        # With nobody listening for output, a flood of it costs nothing.
        self.client.start_channels(iopub=False, stdin=False, hb=False, control=False)
        self.process = psutil.Process(self.manager.provisioner.pid)  # type: ignore[union-attr]
        self.family = [self.process]  # as last seen: finding children means reading every process

    def run(self, code: str, seconds: float, ends_a_cell: bool = False) -> tuple[str, str] | None:
        """The name and the message of any error that the code raises.

        Time spent waiting for a processor does not count, so a busy machine changes nothing.
        """
        sent = self.client.execute(code, not ends_a_cell, allow_stdin=False, stop_on_error=False)
        began = worked = self._usage()[0]
        looked, idle = time.monotonic(), 0.0
        while not STOP.is_set():
            with suppress(Empty):
                reply = self.client.get_shell_msg(timeout=0.05)
                if reply["parent_header"].get("msg_id") == sent:
                    said = reply["content"]
                    error = str(said.get("ename")), str(said.get("evalue"))[:300]
                    return None if said["status"] == "ok" else error
            if not self.manager.is_alive():
                raise Lost("dead kernel", "kills the kernel")
            self._find_family()
            before, now, (worked, resident, is_ready) = worked, time.monotonic(), self._usage()
            if resident > self.megabytes * 2**20:
                raise Lost("too much memory", f"uses over {self.megabytes:,} MB of memory")
            if worked == before and not is_ready:
                idle += min(now - looked, 0.1)  # a longer gap is this process's own wait
            looked = now
            if worked - began + idle > seconds:
                raise Lost("endless loop", f"is still running after {seconds:g} seconds")
        raise Lost("out of time", "was running when the time for grading ran out")

    def _find_family(self) -> None:
        with suppress(psutil.Error):
            self.family = [self.process, *self.process.children(recursive=True)]

    def _usage(self) -> tuple[float, int, bool]:
        """Seconds of work, bytes of memory, and whether anything is waiting for a processor."""
        seconds, resident, states = 0.0, 0, set()
        for process in self.family:
            with suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:4])  # its own, and its ended children's
                resident += process.memory_info().rss
                states.add(process.status())
        is_ready = bool(states & {psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP})
        return seconds, resident, is_ready and psutil.LINUX  # elsewhere, a sleeper is "running"

    def close(self) -> None:
        self._find_family()
        for process in self.family[1:]:
            with suppress(psutil.Error):
                process.kill()
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)
