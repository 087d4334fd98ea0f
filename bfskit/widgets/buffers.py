"""The binary parts of a message to the browser."""

from typing import Any

Json = dict[str, Any]


class Buffers:
    """Keeps each content once. JSON refers to a content by its place in the list."""

    def __init__(self) -> None:
        self._places: dict[bytes, int] = {}

    def add(self, content: bytes) -> int:
        return self._places.setdefault(content, len(self._places))

    def as_list(self) -> list[bytes]:
        return list(self._places)

    def __len__(self) -> int:
        return len(self._places)
