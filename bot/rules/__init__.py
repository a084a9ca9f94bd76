"""The game's mechanics: numbers and dice in, verdicts out. Nothing here knows of chat or storage."""
