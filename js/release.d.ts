// What the builder writes into release.js, and above loader.js and embed.js.

export const FILES: Record<string, { path: string; size: number; unpacked?: number }>;
export const LATER_MODULES: string[];
export const PICTURES: string[];
export const SITE: { games: string[] };
export const PYSCRIPT_CONFIG: { interpreter: string; plugins: string[] };
export const PYODIDE_VERSION: string;
export const LOCK_FILE: object;

declare global {
  const LANGUAGES: Record<string, { manifest: string; catalogue: string | null }>;
  const CATALOGUES: Record<string, Record<string, string>>;
  const OWN_NAME: string | null;
  var patienceRuntime: any;
  var patienceEarlyPresses: unknown[];
  var createPyodideModule: (settings: any) => Promise<any>;
}
