"""FreeCell, Castle and the other one-deck games that are dealt wholly face up."""
