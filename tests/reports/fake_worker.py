"""The real worker, whose odds do as their text says, and answer with its process id."""

import os
import runpy
import time
from pathlib import Path

from bot.model.jobs import Report
from bot.model.messages import Page
from bot.reports import odds


def report(job):
    match job.dice.split(" ", 1):
        case ["die"]:
            os._exit(1)
        case ["take", mebibytes]:
            bytearray(int(mebibytes) << 20)
        case ["await", path]:
            Path(f"{path}.{os.getpid()}").touch()
            while not Path(path).exists():
                time.sleep(0.01)
    return Report(Page(str(os.getpid())))


if __name__ == "__main__":
    odds.report = report
    runpy.run_module("bot.reports", run_name="__main__")
