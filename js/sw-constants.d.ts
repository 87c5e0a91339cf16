// What the builder writes above sw.js.

declare const RELEASE: string;
declare const FILES: Record<string, string>;
declare const PACKS: Record<string, string[]>;
