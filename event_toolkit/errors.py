"""The exceptions that a user's mistake raises."""


class InputError(ValueError):
    """Bad input or a bad setting. The message names the place, the cause and, where it can, the next step."""


class ForeignModelError(InputError):
    """An archive is sound, but its model is another package's."""
