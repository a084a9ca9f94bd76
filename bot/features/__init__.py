"""The game: one folder, or one file, for each feature. None knows of discord.py or SQL."""
