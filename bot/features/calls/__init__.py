"""The GM's calls for a roll, and the fallback rolls that they may allow."""
