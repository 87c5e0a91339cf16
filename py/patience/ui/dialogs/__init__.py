"""The dialogs, each filled afresh when it opens."""
