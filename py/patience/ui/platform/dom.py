"""Small helpers for the DOM. Text always goes in as text, never as markup."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any

import js
from pyodide.ffi import create_proxy

from patience.words import Words

Element = Any
Event = Any

_PAINT_MS, _LONGEST_FRAME_MS = 8, 300

_tasks: set[asyncio.Future[None]] = set()


def by_id(name: str) -> Element:
    return js.document.getElementById(name)


def js_value(value: object) -> Any:
    """Plain data as a JavaScript value that holds no proxy."""
    return js.JSON.parse(json.dumps(value))


def h(tag: str, *children: object, **attributes: object) -> Element:
    """An element. `tag` may carry classes ("p.note"); children that are None are left out."""
    name, *classes = tag.split(".")
    element = js.document.createElement(name)
    if classes:
        element.className = " ".join(classes)
    for key, value in attributes.items():
        set_attribute(element, key.rstrip("_").replace("_", "-"), value)
    nodes = (child for child in children if child is not None)
    element.append(*(str(node) if isinstance(node, Words) else node for node in nodes))
    return element


def icon(name: str) -> Element:
    return h("span.icon", data_icon=name)


def set_attribute(element: Element, name: str, value: object) -> None:
    """None and False remove the attribute."""
    if value is None or value is False:
        element.removeAttribute(name)
    else:
        element.setAttribute(name, "" if value is True else str(value))


def listen(
    target: Element, kind: str, handler: Callable[[Event], object], *, capture: bool = False
) -> None:
    """For the life of the page: nothing that comes and goes has a listener of its own."""
    target.addEventListener(kind, create_proxy(handler), capture)


def in_background(work: Awaitable[None]) -> asyncio.Future[None]:
    task = asyncio.ensure_future(work)
    _tasks.add(task)  # the loop itself keeps only a weak reference
    task.add_done_callback(_tasks.discard)
    return task


class Timer:
    """One callback that can be scheduled again and again with a single proxy."""

    def __init__(self, callback: Callable[[], object]) -> None:
        self._proxy = create_proxy(callback)
        self._handle = 0

    def start(self, milliseconds: float) -> None:
        self.cancel()
        self._handle = js.setTimeout(self._proxy, milliseconds)

    def cancel(self) -> None:
        if self._handle:
            js.clearTimeout(self._handle)
            self._handle = 0


class AfterFrame:
    """One callback, run once the next frame is drawn, or soon anyway if none is."""

    def __init__(self, callback: Callable[[], object]) -> None:
        self._callback = callback
        self._is_due = False
        self._timer = Timer(self._run)
        # Bound in JavaScript, so that the frame does not wait for Python.
        self._on_frame = js.setTimeout.bind(None, create_proxy(self._run), _PAINT_MS)

    def start(self) -> None:
        self._is_due = True
        self._timer.start(_LONGEST_FRAME_MS)
        js.requestAnimationFrame(self._on_frame)

    def _run(self, *_: object) -> None:
        if self._is_due:
            self._is_due = False
            self._timer.cancel()
            self._callback()


class Properties:
    """Sets elements' properties by id, skipping the trip to JavaScript when nothing changes."""

    def __init__(self) -> None:
        self._set: dict[tuple[str, str], object] = {}
        self._element = cache(by_id)

    def put(self, element_id: str, name: str, value: object) -> None:
        if self._set.get((element_id, name)) != value:
            self._set[element_id, name] = value
            setattr(self._element(element_id), name, value)
