"""Simulated players. Each module has a `score` for a deal, which is higher for an easier one."""
