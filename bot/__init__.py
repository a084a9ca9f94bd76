"""Tumbler: a Discord dice bot with a GM's screen."""
