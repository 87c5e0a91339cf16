// What Pyodide must do without in this browser. py/patience/site/vendor.py makes it ask.

const { userAgent, platform, maxTouchPoints } = navigator;

// An iPad says that it is a Mac, and only a page can see that it has a touch screen.
const isAppleEngine = !/(Chrome|Firefox)\//.test(userAgent);
const mayBeIPad = userAgent.includes("Macintosh") && isAppleEngine && maxTouchPoints !== 0;

// On iOS and iPadOS 18, wasm-gc hangs or crashes the tab. Pyodide manages without it.
Object.assign(globalThis, {
  patienceAvoidsWasmGc: mayBeIPad || /iPhone|iPad|iPod/.test(userAgent + platform),
});
