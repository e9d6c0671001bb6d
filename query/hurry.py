"""Asking for an answer only if memory gives it at once, as a server's event loop must."""

import threading


class TooSlow(Exception):
    """The answer needs SQL or a scan. Ask again where there is time."""


class _Hurry(threading.local):
    """Inside `with HURRY`, slow work on this thread raises `TooSlow` before it starts."""

    is_on = False

    def __enter__(self) -> None:
        self.is_on = True

    def __exit__(self, *exception: object) -> None:
        self.is_on = False

    def before_slow_work(self) -> None:
        if self.is_on:
            raise TooSlow


HURRY = _Hurry()
