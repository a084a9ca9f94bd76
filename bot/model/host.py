"""Whoever runs this copy of Tumbler."""

from typing import NamedTuple


class Host(NamedTuple):
    """Each is empty if the host has not given it."""

    privacy_url: str = ""
    contact: str = ""


UNNAMED = Host()
