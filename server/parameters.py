"""A route's parameters, from options that are declared once."""

from typing import Any

from pydantic import BaseModel, Field, create_model

from letterbase.query.options import SHORT_NAMES, options_of


def model_of(declaration: type, base: type[BaseModel]) -> Any:
    """A model with the fields of `base`, and one for each option of `declaration`."""
    fields: dict[str, Any] = {
        each.name: (
            list[str] if each.is_list else each.type,
            Field(
                [] if each.is_list else each.default,
                alias=SHORT_NAMES.get(each.name),
                description=each.about.help,
                ge=each.about.least,
            ),
        )
        for each in options_of(declaration)
    }
    return create_model(declaration.__name__, __base__=base, **fields)
