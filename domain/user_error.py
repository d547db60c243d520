"""The error that a command shows to whoever ran it."""


class UserError(Exception):
    """Something that the user can put right. Its text is printed with no traceback."""

    exit_code = 1
