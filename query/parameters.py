"""SQL parameters that arrive as text, from a command line or a URL."""

import re


def typed_parameter(text: str) -> str | int | float:
    """A number where the text is plainly one, so that `$n + 1` and `LIMIT $n` work. `007` stays text,
    and so does anything in single quotes.
    """
    if re.fullmatch(r"0|-?[1-9][0-9]{0,29}", text):
        return int(text)
    if re.fullmatch(r"-?(0|[1-9][0-9]{0,15})\.[0-9]{1,20}", text):
        return float(text)
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == "'" else text
