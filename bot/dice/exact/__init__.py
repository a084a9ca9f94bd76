"""From a tree to the exact distribution of its total."""
