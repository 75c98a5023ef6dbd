"""The errors that users see. Each message says what happened and what to do."""


class BasketError(Exception):
    """A step was refused or failed, and changed nothing."""


class OptionError(BasketError, ValueError):
    """An option has a value that cannot be used."""
