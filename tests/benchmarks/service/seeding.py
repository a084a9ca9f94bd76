"""Large databases, made by copying what the real bot wrote for one table."""

import sqlite3
from contextlib import closing
from itertools import count

FIRST_EVENT = 9 * 10**17  # below any id that the stand-in gives out


def _moved(row, source, table):
    """The row as it would be at another table. Ids are too long to occur by chance in its text."""
    ids = {
        getattr(source, name): getattr(table, name) for name in ("guild", "channel", "gm", "player", "gm_dm")
    }

    def moved(value):
        if not isinstance(value, str):
            return ids.get(value, value)
        for old, new in ids.items():
            value = value.replace(str(old), str(new))
        return value

    return {column: moved(value) for column, value in dict(row).items()}


def _connect(path):
    connection = sqlite3.connect(path)
    connection.row_factory = sqlite3.Row
    connection.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -200000;")
    return closing(connection)


def _insert(connection, name, columns, rows):
    connection.executemany(f"INSERT INTO {name} VALUES ({', '.join(f':{c}' for c in columns)})", rows)


def copy_campaign(path, source, tables):
    """`source` must be the only campaign so far."""
    with _connect(path) as connection, connection:
        for name in ("games", "channels", "records", "dm_channels"):
            rows = connection.execute(f"SELECT * FROM {name}").fetchall()
            _insert(connection, name, rows[0].keys(), (_moved(r, source, t) for t in tables for r in rows))


def copy_roll(path, roll, source, tables, each):
    """The tables take turns, so that each one's history is scattered through the file as in real use."""
    with _connect(path) as connection, connection:
        row = connection.execute("SELECT * FROM events WHERE id = ?", (roll.id,)).fetchone()
        models = [_moved(row, source, table) for table in tables]
        rows = (
            model | {"seq": None, "id": id, "body": model["body"].replace(str(roll.id), str(id))}
            for model, id in zip(models * each, count(FIRST_EVENT))
        )
        _insert(connection, "events", row.keys(), rows)
