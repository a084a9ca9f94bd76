"""Turns, buttons, the path of a roll and undo. The engine is handed its features, and imports none."""
