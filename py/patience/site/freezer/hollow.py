"""Stands in for a standard module that Pyodide imports, but has no use for here. See python.py."""

__all__ = ()


def __getattr__(name: str) -> type:
    """Something that can be inherited from, or called to no effect, as Pyodide does on import."""
    if name.startswith("__"):
        raise AttributeError(name)
    return type(name, (), {"__init__": lambda *_, **__: None})
