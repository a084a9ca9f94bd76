"""The path that every roll takes. A mechanic rolls and draws; who sees what, and where, is settled here."""
