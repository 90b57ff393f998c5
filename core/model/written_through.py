"""A dict that is a view of something else, and passes its changes on."""

from collections.abc import Callable, Mapping
from typing import Any


def _then_stores(change: Callable[..., object]) -> Any:
    def method(self: "WrittenThrough", *arguments: object, **keywords: object) -> object:
        result = change(self, *arguments, **keywords)
        self.store(self)
        return result

    return method


class WrittenThrough(dict[str, int]):
    """After each change, `store` is given the whole. A copy is a plain dict."""

    def __init__(self, values: Mapping[str, int], store: Callable[[Mapping[str, int]], None]) -> None:
        super().__init__(values)
        self.store = store

    def __reduce__(self) -> tuple[type, tuple[dict[str, int]]]:
        return dict, (dict(self),)

    __setitem__ = _then_stores(dict.__setitem__)
    __delitem__ = _then_stores(dict.__delitem__)
    __ior__ = _then_stores(dict.__ior__)
    clear = _then_stores(dict.clear)
    pop = _then_stores(dict.pop)
    popitem = _then_stores(dict.popitem)
    setdefault = _then_stores(dict.setdefault)
    update = _then_stores(dict.update)
