"""Runs Python of our choosing in a worker like the solver's, for tests and benchmarks."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import JSHandle, Page

_START = """async (source) => {
  const loader = document.querySelector("script[src$='loader.js']").src;
  const { importModule } = await import(new URL("download.js", loader));
  const { PyWorker } = await importModule("pyscript/core.js");
  const config = JSON.parse(document.querySelector("script[type=py]").getAttribute("config"));
  const script = URL.createObjectURL(new Blob([source]));
  return PyWorker(script, { config, version: config.interpreter, async: true });
}"""

_EXPORT = """
def call(request):
    import json
    name, arguments = json.loads(request)
    return json.dumps(globals()[name](*arguments))

__export__ = ["call"]
"""


class PythonWorker:
    def __init__(self, handle: JSHandle) -> None:
        self._handle = handle

    def call(self, function: str, *arguments: object) -> Any:
        """Calls one of the source's functions. Arguments and result travel as JSON."""
        request = json.dumps([function, arguments])
        return json.loads(self._handle.evaluate("(worker, r) => worker.sync.call(r)", request))


@contextmanager
def python_worker(page: Page, source: str) -> Iterator[PythonWorker]:
    """A new worker that has run the source. The page is the site's, and has started."""
    handle = page.evaluate_handle(_START, source + _EXPORT)
    try:
        yield PythonWorker(handle)
    finally:
        handle.evaluate("worker => worker.terminate()")
