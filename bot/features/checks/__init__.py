"""The d20 check, and the senses and noticing that use it."""
