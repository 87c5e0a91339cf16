// Runs Pyodide under Node for the site builder: `node freeze.mjs JOB.json`. See python.py.
// The same job gives the same bytes on any machine.

import crypto from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";

const job = JSON.parse(readFileSync(process.argv[2], "utf8"));
const importFile = (...parts) => import(pathToFileURL(join(...parts)).href);
const { HEADER_WORDS, MAGIC, trampolineIndex, withPristineMemory } = await importFile(job.format);

// Whatever Python reads of the clock or of chance would end up in its memory.
Date.now = () => Date.UTC(2020, 0, 1);
performance.now = () => 0;
Object.assign(crypto, { randomFillSync: (view) => view.fill(1) });
// So would the version of Node, and what only newer ones can do.
Object.defineProperty(globalThis, "navigator", { value: { userAgent: "snapshot" } });
for (const name of ["Suspending", "Suspender"]) Reflect.deleteProperty(WebAssembly, name);

async function boot(options = {}) {
  const { loadPyodide } = await importFile(job.pyodide, "pyodide.mjs");
  const { default: createModule } = await importFile(job.pyodide, "pyodide.asm.mjs");
  /** @type {any} */
  let pristine;
  const python = await loadPyodide({
    indexURL: job.pyodide,
    stdLibURL: job.library,
    env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1", LANG: "C.UTF-8" },
    _sysExecutable: "python",
    createPyodideModule: withPristineMemory(createModule, (_, memory) => (pristine = memory)),
    ...options,
  });
  return { python, pristine };
}

function run(python, code) {
  const [failed, errors] = python._api.rawRun(code);
  if (!failed) return;
  console.error(errors);
  process.exit(1);
}

/** Calls functions of bytecode.py, and saves the archives that they write. */
async function archive() {
  const { python } = await boot();
  run(python, readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
  for (const [name, input, output] of job.calls) {
    python.FS.writeFile("/input.json", JSON.stringify(input));
    run(python, `import json; ${name}(json.load(open("/input.json")), "/output.zip")`);
    writeFileSync(output, python.FS.readFile("/output.zip"));
  }
}

/** Runs the job's code, and saves what that changed in memory. */
async function snapshot() {
  const { python, pristine } = await boot({ _makeSnapshot: true });
  for (const path of job.files) python.FS.writeFile(`/lib/${basename(path)}`, readFileSync(path));
  run(python, "import sys; sys.stdin = sys.__stdin__ = None"); // its buffer is 128 KB of leftovers
  run(python, job.code);
  const memory = python._module.HEAPU32.slice();
  memory[trampolineIndex(python._module)] = 0;
  for (const [start, end] of unused(python._module)) memory.fill(0, start, end);
  const words = encoded(pristine, memory, python._api.serializeHiwireState());
  run(python, job.check);
  writeFileSync(job.report, python.FS.readFile("/report"));
  writeFileSync(job.output, gzipped(python, words));
}

/** By Pyodide's zlib, as Node's gives other bytes on other machines. */
function gzipped(python, words) {
  python.FS.writeFile("/snapshot", new Uint8Array(words.buffer, 0, words.byteLength));
  run(python, "import zlib; packed = zlib.compress(open('/snapshot', 'rb').read(), 7, wbits=31)");
  run(python, "with open('/snapshot', 'wb') as file: file.write(packed)");
  return python.FS.readFile("/snapshot");
}

/** The spans of words that hold only leftovers, which need not be downloaded. */
function* unused(module) {
  const memory = module.HEAPU32;
  yield [module._emscripten_stack_get_end() / 4, module._emscripten_stack_get_current() / 4];

  // The heap is a row of dlmalloc's chunks. A chunk's second word is its size in bytes with flags
  // in the low bits, and a free one keeps its links in the first eight words.
  const [IN_USE, FLAGS, LINK_WORDS] = [2, 7, 8];
  const end = memory[module._emscripten_get_sbrk_ptr() / 4] / 4;
  let chunk = module.___heap_base / 4;
  for (let size; (size = (memory[chunk + 1] & ~FLAGS) / 4) && chunk + size < end; chunk += size) {
    if (!(memory[chunk + 1] & IN_USE) && size > LINK_WORDS)
      yield [chunk + LINK_WORDS, chunk + size];
  }
  if (end - chunk > 16) throw new Error("the heap is not laid out as dlmalloc lays it out");
}

function encoded(pristine, memory, references) {
  const json = new TextEncoder().encode(JSON.stringify(references));
  const words = new Uint32Array(HEADER_WORDS + json.length + memory.length + 2);
  new Uint8Array(words.buffer).set(json, HEADER_WORDS * 4);
  let length = HEADER_WORDS + Math.ceil(json.length / 4);
  for (const [start, end] of changes(pristine, memory)) {
    words.set([start, end - start], length);
    words.set(memory.subarray(start, end), length + 2);
    length += 2 + end - start;
  }
  words.set([MAGIC, length, memory.byteLength, json.length]);
  return words.subarray(0, length);
}

/** The spans of words that differ. Short gaps are bridged, as a run's header compresses badly. */
function* changes(pristine, memory) {
  const GAP = 32;
  let start = -1;
  let end = -1;
  for (let at = 0; at < memory.length; at++) {
    if (memory[at] === (at < pristine.length ? pristine[at] : 0)) continue;
    if (start >= 0 && at - end > GAP) {
      yield [start, end];
      start = -1;
    }
    if (start < 0) start = at;
    end = at + 1;
  }
  if (start >= 0) yield [start, end];
}

await { archive, snapshot }[job.task]();
