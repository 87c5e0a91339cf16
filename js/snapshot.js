// Python's memory, kept as the words that differ from the interpreter's own static data.
//
// A snapshot is 32-bit words: MAGIC, its own length in words, the memory's size in bytes, the length
// in bytes of Pyodide's JSON, that JSON, then runs of (first word's index, count, words...).
//
// This leans on Pyodide's private snapshot support, so its version is pinned.

export const MAGIC = 0x504e5331;
export const HEADER_WORDS = 4;

/**
 * Wraps Pyodide's module factory, to pass `use` the module and its static data before any code ran.
 * The 10 MB of stack that follow are left alone, as each page of memory costs time to touch.
 */
export const withPristineMemory = (createModule, use) => async (settings) => {
  let pristine;
  const { instantiateWasm } = settings;
  settings.instantiateWasm = (imports, done) =>
    instantiateWasm(imports, (instance, compiled) => {
      const { memory, __stack_low: stackLow } = instance.exports;
      pristine = new Uint32Array(memory.buffer.slice(0, stackLow.value));
      done(instance, compiled);
    });
  const module = await createModule(settings);
  await use(module, pristine);
  return module;
};

/** The word that says how Python calls C functions, which depends on the engine. */
export const trampolineIndex = (module) =>
  (module.__PyRuntime + module.HEAPU32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4;

/** Fills a module's memory from a snapshot. Returns what Pyodide's `restoreSnapshot` does. */
export function restore(module, pristine, buffer) {
  const { memorySize, references, runs } = parse(buffer);
  if (memorySize > module.HEAPU8.length) module.growMemory(memorySize);
  const memory = module.HEAPU32;
  const trampoline = memory[trampolineIndex(module)];
  memory.fill(0, module.___heap_base / 4, memory[module._emscripten_get_sbrk_ptr() / 4] / 4);
  memory.set(pristine);
  apply(runs, memory);
  memory[trampolineIndex(module)] = trampoline;
  return references;
}

function parse(buffer) {
  const words = new Uint32Array(buffer);
  const [magic, length, memorySize, jsonSize] = words;
  if (magic !== MAGIC || length !== words.length) throw new Error("the snapshot is damaged");
  const json = new TextDecoder().decode(new Uint8Array(buffer, HEADER_WORDS * 4, jsonSize));
  const runs = words.subarray(HEADER_WORDS + Math.ceil(jsonSize / 4));
  return { memorySize, references: JSON.parse(json), runs };
}

function apply(runs, memory) {
  for (let at = 0; at < runs.length;) {
    const start = runs[at++];
    const count = runs[at++];
    memory.set(runs.subarray(at, (at += count)), start);
  }
}
