"""A campaign: its start and end, its channels and settings, and who its GMs are."""
