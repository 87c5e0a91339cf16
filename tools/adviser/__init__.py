"""Fits the adviser's networks by self-play, on shuffles that are not numbered deals."""
