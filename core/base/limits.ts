// It imports nothing, so the model and the page may import it too.

export const MEGABYTE = 1024 * 1024;

/** How much Playproof takes in. A test holds `docs/limits.md` to these figures. */
export const LIMITS = {
  textMegabytes: 16,
  suiteMegabytes: 1,
  yamlMegabytes: 1,
  /** Far more than any format here needs, and far less than would overflow the stack. */
  nesting: 100,
  yamlAliasUses: 100,
  taskNodes: 50_000,
  includes: 1000,
  /** A short file can repeat a long value any number of times. */
  filledCharacters: 16_000_000,
  expectedCharacters: 1000,
  recipeLines: 10_000,
  recipeLineCharacters: 10_000,
  suiteCases: 1000,
  suiteDevices: 64,
  /** A pipeline names a node or a folder, where a task holds a copy of all that is in it. */
  importedRecognitions: 100_000,

  imageMegabytes: 64,
  imageMegapixels: 40,
  /** With the call around it, it must fit into `callMegabytes`. */
  standInMegabytes: 24,
  modelMegabytes: 512,
  /** Android reads no ZIP64, so no APK is larger. */
  apkMegabytes: 4096,
  appDataMegabytes: 100,

  dumpCharacters: 32_000_000,
  dumpNodes: 50_000,
  dumpNesting: 1000,
  shellMegabytes: 128,
  /** Android itself cuts a log entry at about 4,000 bytes. */
  deviceLineCharacters: 16_384,
  videoPacketMegabytes: 32,

  /** A soak of 100,000 steps stays below it. */
  reportMegabytes: 128,
  traceLineCharacters: 16_000_000,

  callMegabytes: 32,
  mcpRequestMegabytes: 10,
} as const;

/** A count as messages and the manual write it, such as `50,000`. */
export function formatCount(count: number): string {
  // `toLocaleString` would load its locale data at every start.
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}
