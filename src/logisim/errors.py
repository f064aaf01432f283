"""The one error that users are meant to read."""


class DataError(ValueError):
    """The data cannot be read or fitted. The message names the cause and the column."""
