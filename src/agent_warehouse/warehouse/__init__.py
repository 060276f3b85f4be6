"""Finds the warehouse and opens it."""

from agent_warehouse.warehouse.connection import connect
from agent_warehouse.warehouse.location import locate

__all__ = ["connect", "locate"]
