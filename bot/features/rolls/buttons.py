from bot.engine.actions import AnyoneAction


class ListMacros(AnyoneAction, frozen=True, tag="macros"):
    page: int = 0


class CopyMacros(AnyoneAction, frozen=True, tag="copymacros"):
    pass
