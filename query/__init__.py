"""The Python query layer: read-only, typed calls over the file's views and macros."""

import lazy_loader

# `__init__.pyi` lists the names. Each is imported on first use, so that a question loads only what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
