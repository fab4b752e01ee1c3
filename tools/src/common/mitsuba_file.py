"""A Mitsuba scene that can be changed a little between parsing and loading, in the variant that is set."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import mitsuba as mi

from common.errors import ToolError


class MitsubaFile:
    def __init__(self, path: Path, definitions: Mapping[str, str]) -> None:
        self._path, self._config = path.resolve(), mi.parser.ParserConfig(mi.variant())
        with self._beside_file():
            self._state = mi.parser.parse_file(self._config, str(self._path), **definitions)
            mi.parser.transform_all(self._config, self._state)

    def plugins(self, kind: str) -> list[Any]:
        """The properties of each, for a kind such as "Film"."""
        return [node.props for node in self._state.nodes if node.type == getattr(mi.ObjectType, kind)]

    def load(self) -> Any:
        with self._beside_file():
            return mi.parser.instantiate(self._config, self._state)

    @contextmanager
    def _beside_file(self) -> Iterator[None]:
        usual = mi.file_resolver()
        resolver = mi.FileResolver(usual)
        resolver.prepend(str(self._path.parent))
        mi.set_file_resolver(resolver)
        try:
            yield
        except RuntimeError as error:
            raise ToolError(f"Mitsuba cannot read {self._path}: {error}") from error
        finally:
            mi.set_file_resolver(usual)
