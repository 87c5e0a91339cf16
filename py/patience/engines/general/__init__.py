"""The engine for any rules that no other family takes."""
