"""Slash commands, one file for each feature: options in, request out."""
