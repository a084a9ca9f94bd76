"""Locks: the GM prepares them, a Thief picks them, and a secret pre-roll settles who can."""
