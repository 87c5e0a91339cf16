"""The browser, in the shapes that the rest of the page wants."""
