"""SQLite, through aiosqlite. All of the SQL is here."""
