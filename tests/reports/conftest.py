from tests.playing import table

__all__ = ["table"]
