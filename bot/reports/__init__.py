"""Odds, statistics and exports. They run in the worker process, so the bot itself never loads Pillow."""
