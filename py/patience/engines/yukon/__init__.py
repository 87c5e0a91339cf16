"""Yukon: no stock, and any face-up card moves with all that lies on it."""
