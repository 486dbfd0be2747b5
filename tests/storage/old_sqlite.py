"""Holds every statement of every test to what the oldest supported SQLite, 3.34, can run."""

import re
import traceback
from functools import cache

# By the release that brought each. None of these words is a name in the schema.
_NEWER = {
    "3.35": r"\bRETURNING\b|\bDROP COLUMN\b|\bMATERIALIZED\b|ON CONFLICT.*ON CONFLICT"
    r"|ON CONFLICT DO UPDATE|\b(?:ceil|ceiling|floor|trunc|sign|mod|pow|power|sqrt|exp|ln|log"
    r"|log2|log10|pi)\(",
    "3.37": r"\)\s*STRICT\b|\btable_list\b",
    # Until then, JSON was left out of a default build.
    "3.38": r"->|\b(?:unixepoch|format|json\w*)\(",
    "3.39": r"\b(?:RIGHT|FULL)(?: OUTER)? JOIN\b|\bIS(?: NOT)? DISTINCT FROM\b",
    "3.41": r"\bunhex\(",
    "3.43": r"\b(?:octet_length|timediff)\(",
    "3.44": r"\b(?:concat|concat_ws|string_agg)\(|\bgroup_concat\((?:[^()]|\([^()]*\))*ORDER BY",
    "3.48": r"\bif\(",
}


@cache
def version_needed(statement):
    """None if 3.34 will do."""
    found = (v for v, newer in _NEWER.items() if re.search(newer, statement, re.I | re.S))
    return max(found, default=None)


def refuse_newer_syntax(connection, _cursor, statement, *_):
    if connection.dialect.name == "sqlite" and (version := version_needed(statement)):
        # Only developers downgrade. A host goes back by restoring a backup.
        is_downgrade = any(frame.name == "downgrade" for frame in traceback.extract_stack())
        assert is_downgrade, f"This needs SQLite {version}: {statement}"
