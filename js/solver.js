// The worker in which the solver runs.

import { addressOf, download, importModule } from "./download.js";

const STALL_SECONDS = 15; // with no byte of a download
const WORK_SECONDS = 30; // to start once all has arrived, or to answer a request for a short slice

/**
 * Resolves to a function that passes a request to a new worker, and resolves to its answer.
 * Once either has rejected, that worker is gone.
 * @param {{interpreter: string}} config PyScript's
 */
export async function startWorker(config) {
  /** @type {Worker | undefined} */
  let worker;
  /** @type {(reason: unknown) => void} */
  let fail = () => {};
  /** @type {Error | undefined} */
  let failure;
  let timer = 0;

  /** @param {unknown} reason */
  function end(reason) {
    failure ??= reason instanceof Error ? reason : new Error(String(reason));
    worker?.terminate();
    fail(failure);
  }

  /** @param {number} seconds */
  function allow(seconds) {
    clearTimeout(timer);
    timer = setTimeout(end, seconds * 1000, `the worker was silent for ${seconds} seconds`);
  }

  /**
   * @template T
   * @param {() => Promise<T>} task
   * @param {number} seconds
   * @returns {Promise<T>}
   */
  async function watched(task, seconds) {
    if (failure) throw failure;
    allow(seconds);
    const outcome = new Promise((resolve, reject) => {
      fail = reject;
      task().then(resolve, end);
    });
    return outcome.finally(() => clearTimeout(timer));
  }

  /** @param {Worker} made */
  function adopt(made) {
    worker = made;
    worker.onerror = () => {}; // PyScript would log what the caller is told
    worker.addEventListener("error", ({ message }) => end(message || "the worker failed"));
    worker.addEventListener("message", ({ data }) => {
      if (data instanceof Error) end(data);
      if (data?.patience === "progress") allow(data.isWaiting ? STALL_SECONDS : WORK_SECONDS);
    });
  }

  const script = await watched(() => download("worker.py"), STALL_SECONDS);
  const { sync } = await watched(() => launch(script, config, adopt), STALL_SECONDS);
  let queue = Promise.resolve();
  return (/** @type {string} */ request) => {
    const answer = queue.then(() => watched(() => sync.handle(request), WORK_SECONDS));
    queue = answer.catch(() => {});
    return answer;
  };
}

/** One at a time, as each borrows `fetch`. */
let launching = Promise.resolve();

/**
 * PyScript would fetch the script itself, and hang if that failed. Nor does it hand over a worker
 * that is still starting, but to a hook.
 * @param {ArrayBuffer} script
 * @param {{interpreter: string}} config
 * @param {(worker: Worker) => void} adopt
 * @returns {Promise<{sync: {handle: (request: string) => Promise<any>}}>}
 */
async function launch(script, config, adopt) {
  const { PyWorker, hooks } = await importModule("pyscript/core.js");
  const address = addressOf("worker.py");
  return new Promise((resolve, reject) => {
    const make = (/** @type {() => void} */ made) => {
      const { fetch } = globalThis;
      globalThis.fetch = async (wanted, ...rest) =>
        wanted === address ? new Response(script) : fetch(wanted, ...rest);
      const onWorker = (/** @type {unknown} */ _, /** @type {Worker} */ worker) => {
        adopt(worker);
        restore();
      };
      const restore = () => {
        if (!hooks.main.onWorker.delete(onWorker)) return;
        globalThis.fetch = fetch;
        made();
      };
      hooks.main.onWorker.add(onWorker);
      const options = { config, version: config.interpreter, async: true };
      PyWorker(address, options).then(resolve, reject).finally(restore);
    };
    launching = launching.then(() => new Promise(make));
  });
}
