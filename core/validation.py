"""Checking what people wrote against a schema. An error names the place, and the choices there."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from .errors import AffordantError
from .text import one_of

Place = Sequence[str | int]
"""The keys and indices that lead to a value."""

_PLAINER = {"missing": "this is missing", "dict_type": "it must have named fields", "list_type": "it must be a list"}
_PLAINER["model_type"] = _PLAINER["dataclass_type"] = _PLAINER["dict_type"]


class Invalid(AffordantError):
    def __init__(self, source: str, place: Place, problem: str) -> None:
        super().__init__(": ".join(filter(None, (source, ".".join(map(str, place)), problem))))
        self.place = place


def validated[Schema](schema: type[Schema], content: Any, source: str = "") -> Schema:
    """Fields and choices may be spelled as any form of their `keyword`, and a field that is left empty is left out."""
    adapter = _adapter(schema)
    try:
        return adapter.validate_python(content)
    except ValidationError:
        content = _Speller(adapter.json_schema(), source).respelled(content)
    try:
        return adapter.validate_python(content)
    except ValidationError as error:
        # Of a union's errors, the deepest is that of the alternative that was meant.
        first = error.errors()[0]
        rivals = [each for each in error.errors() if each["loc"][: len(first["loc"]) - 1] == first["loc"][:-1]]
        chosen = max(rivals, key=lambda each: len(each["loc"]))
        place = [*_written(content, chosen["loc"]), *chosen["loc"][-1:] * (chosen["type"] == "missing")]
        problem = _PLAINER.get(chosen["type"], chosen["msg"].removeprefix("Value error, "))
        raise Invalid(source, place, "this is empty" if chosen["input"] is None else problem) from error


@cache
def _adapter(schema: Any) -> TypeAdapter[Any]:
    return TypeAdapter(schema)


def _written(content: Any, location: Place) -> Iterator[str | int]:
    """Pydantic's location also has the names of a union's alternatives."""
    for step in location:
        held: Any = dict(enumerate(content)) if isinstance(content, list) else content
        if isinstance(held, dict) and step in held:
            content = held[step]
            yield step


class _Speller:
    """Gives keys and choices the spelling that a JSON schema has for them."""

    def __init__(self, schema: dict[str, Any], source: str) -> None:
        self._whole, self._source = schema, source

    def respelled(self, content: Any, schema: Any = None, place: Place = ()) -> Any:
        for option in self._alternatives(self._whole if schema is None else schema):
            if isinstance(content, str) and "enum" in option:
                return self._one_of("value", content, option["enum"], place)
            if isinstance(content, list) and "items" in option:
                return [self.respelled(each, option["items"], (*place, at)) for at, each in enumerate(content)]
            if isinstance(content, dict) and option.get("type") == "object":
                return self._fields(content, option, place)
        return content

    def _fields(self, content: dict[Any, Any], schema: dict[str, Any], place: Place) -> dict[Any, Any]:
        fields, others, spelled = schema.get("properties", {}), schema.get("additionalProperties", True), {}
        for key, value in content.items():
            name = self._one_of("field", str(key), fields, (*place, key)) if others is False else key
            if name in spelled:
                raise Invalid(self._source, (*place, key), "this is given twice")
            if value is not None or name not in fields or name in schema.get("required", ()):
                spelled[name] = self.respelled(value, fields.get(name, others), (*place, key))
        return spelled

    def _alternatives(self, schema: Any) -> Iterator[dict[str, Any]]:
        if isinstance(schema, dict):
            yield self._whole["$defs"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
            for option in schema.get("anyOf", ()):
                yield from self._alternatives(option)

    def _one_of(self, kind: str, text: str, choices: Sequence[str], place: Place) -> str:
        try:
            return one_of(kind, text, choices)
        except AffordantError as error:
            raise Invalid(self._source, place, str(error)) from error
