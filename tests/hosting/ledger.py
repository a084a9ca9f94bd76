"""Reading the database from outside the bot."""

import sqlite3
from contextlib import closing

from bot.features.registry import FEATURES


class Ledger:
    def __init__(self, path):
        self.path = path

    def rows(self, sql, *parameters):
        # Read-only, so that after a kill it is the bot that folds the write-ahead log back in.
        with closing(sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True, timeout=30)) as connection:
            return connection.execute(sql, parameters).fetchall()

    def events(self):
        rows = self.rows("SELECT body, message_id, struck FROM events ORDER BY seq")
        return {event.id: event for event in (FEATURES.codec.event(*row) for row in rows)}

    def records(self, kind):
        rows = self.rows("SELECT kind, body FROM records WHERE kind = ?", kind.kind)
        return [FEATURES.codec.record(*row) for row in rows]

    def unsent(self):
        """How many messages wait for delivery, or for word that they arrived as an answer."""
        return self.rows("SELECT (SELECT count(*) FROM outbox) + count(*) FROM events WHERE owed = 1")[0][0]

    def sound(self):
        return self.rows("PRAGMA integrity_check") == [("ok",)]

    def change(self, script):
        with closing(sqlite3.connect(self.path, timeout=30)) as connection:
            connection.executescript(script)
