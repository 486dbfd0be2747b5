"""Steering the database's query planner."""

from sqlalchemy import ColumnElement


def without_index(column: ColumnElement[int]) -> ColumnElement[int]:
    """The same value, but no index can find it, so the planner starts from another condition.

    Left to itself, it may walk a server's or a member's whole history to find a few rows.
    """
    return column + 0
