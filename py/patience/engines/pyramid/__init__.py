"""Pyramid: cards leave in pairs that add up to 13."""
