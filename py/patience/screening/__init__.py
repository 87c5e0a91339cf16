"""Finds the winnable deals, rates them and keeps their proofs. CPython only."""
