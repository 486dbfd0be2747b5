"""SQLAlchemy compiles each statement once an engine, and every test opens new engines."""

from functools import partial

from sqlalchemy.ext.asyncio import create_async_engine


class _CompiledForAnyEngine(dict):
    """A key begins with the engine's own dialect object, for which its class stands here."""

    def get(self, key):
        return super().get((type(key[0]), *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((type(key[0]), *key[1:]), compiled)


create_sharing_engine = partial(
    create_async_engine, execution_options={"compiled_cache": _CompiledForAnyEngine()}
)
