"""The rule tables and SQL migrations that ship with the package."""
