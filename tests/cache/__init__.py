"""The cache and the daemon. Importing a module here registers its cases."""

from cache import daemon, loaders, safety, staleness
from cache.user import cache_cases

__all__ = ["cache_cases", "daemon", "loaders", "safety", "staleness"]
