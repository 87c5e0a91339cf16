"""The search shared by the games that are dealt wholly face up."""
