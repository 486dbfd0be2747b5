from contextlib import contextmanager
from unittest.mock import patch

import aiosqlite


@contextmanager
def driver_calls():
    """Collects the result of each hop to aiosqlite's thread."""
    results, hop = [], aiosqlite.Connection._execute

    async def counted(*arguments, **options):
        results.append(result := await hop(*arguments, **options))
        return result

    with patch.object(aiosqlite.Connection, "_execute", counted):
        yield results
