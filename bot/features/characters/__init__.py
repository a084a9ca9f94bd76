"""Making, changing and deleting characters."""
