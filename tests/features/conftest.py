from tests.playing import bare, no_hidden_failures, table

__all__ = ["bare", "no_hidden_failures", "table"]
