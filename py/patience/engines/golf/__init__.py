"""Golf, TriPeaks and other games in which one pile takes the next rank up or down."""
