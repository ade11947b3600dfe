"""What the routes' bodies and answers have in common."""

from typing import Annotated, Any, TypeAlias

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

from simcore.game import LAST_SEED
from workbench.server.limits import LONGEST_WORD

SVG = "image/svg+xml"


def _whole(value: Any) -> Any:
    """Other tools turn 3 into 3.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


Whole: TypeAlias = Annotated[int, Field(strict=True), BeforeValidator(_whole)]
Seed: TypeAlias = Annotated[int, Field(strict=True, ge=0, le=LAST_SEED), BeforeValidator(_whole)]
Number: TypeAlias = Annotated[float, Field(strict=True, allow_inf_nan=False)]
Switch: TypeAlias = Annotated[bool, Field(strict=True)]
Word: TypeAlias = Annotated[str, Field(max_length=LONGEST_WORD)]


class Shape(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, use_attribute_docstrings=True)


class Posted(Shape):
    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: Any) -> Any:
        """Many clients write null for a field that they leave out."""
        if not isinstance(given, dict):
            return given
        return {key: value for key, value in given.items() if value is not None}


class Failure(Shape):
    error: str


def example(**body: Any) -> ConfigDict:
    """What the docs' "Try it out" starts from."""
    return ConfigDict(json_schema_extra={"examples": [body]})


def failures(meanings: dict[int, str]) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": Failure, "description": meaning} for status, meaning in meanings.items()}


PICTURE: dict[int | str, dict[str, Any]] = {200: {"content": {SVG: {"schema": {"type": "string"}}}}}
