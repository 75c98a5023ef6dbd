"""The command that writes the page."""


def report() -> None:
    """Write one self-contained page about a run."""
