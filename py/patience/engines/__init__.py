"""The solver, which sees every card, and the adviser, which sees only what a player has seen.

Both hand a game to its family's folder. `families.py` says which that is, and what a folder holds.
"""
