"""The cache that all processes share, which holds the counts behind the rate limits."""

from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError


def _with_fallback(name: str) -> Any:
    def method(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        try:
            return getattr(RedisCache, name)(self, *args, **kwargs)
        except RedisError:
            return getattr(LocMemCache("while Redis is away", {}), name)(*args, **kwargs)

    return method


class SharedCache(RedisCache):
    """While Redis is away, each process counts for itself, and the pages go on working."""

    add = _with_fallback("add")
    get = _with_fallback("get")
    set = _with_fallback("set")
    incr = _with_fallback("incr")
    delete = _with_fallback("delete")
