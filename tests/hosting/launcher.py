"""`python launcher.py PORT SCRIPT ARGUMENT…` runs a script with discord.py pointed at the stand-in.

It imports nothing from the tests, so any Python that has Tumbler installed can run it.
"""

import os
import runpy
import sqlite3
import sys
import time
from functools import partial

import discord
import yarl

if __name__ == "__main__":
    _, port, *sys.argv = sys.argv
    discord.http.Route.BASE = f"http://127.0.0.1:{int(port)}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{int(port)}/")
    if seconds := os.environ.get("TRIAL_FIRST_RETRY"):
        from bot.discord_io import delivery

        delivery.FIRST_RETRY = delivery.FIRST_RETRY_IF_REFUSED = float(seconds)
    if pause := os.environ.get("TRIAL_COMMIT_SECONDS"):  # as on a disk whose fsync takes that long

        class SlowDisk(sqlite3.Connection):
            def commit(self):
                wrote = self.in_transaction
                super().commit()
                time.sleep(float(pause) * wrote)

        sqlite3.connect = partial(sqlite3.connect, factory=SlowDisk)
    runpy.run_path(sys.argv[0], run_name="__main__")
