"""A stand-in for Discord's gateway and REST API, on loopback, for trials of the real process."""
