"""Percentile abilities, the GM's hidden circumstances, and the XP that buys abilities."""
