"""Slash commands, buttons and forms: read the input, call `bot.play`, reply."""
