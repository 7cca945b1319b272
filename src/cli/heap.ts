/** The last V8 version known to have the flags set below. A later one might complain on standard error. */
const lastKnownV8 = 14;

/**
 * V8 trades memory for speed, and lets a busy process grow to several times what it holds. A watch holds little and
 * may run for days, so it asks for the opposite. Called after start-up, as a changed flag voids every code cache.
 */
export async function keepHeapSmall(): Promise<void> {
  if (Number.parseInt(process.versions.v8, 10) > lastKnownV8) return;
  const { setFlagsFromString } = await import("node:v8");
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=50");
  // Without this flag, the old generation grows by at least 8 MB before it is collected.
  setFlagsFromString("--optimize-for-size");
  // So small a young generation is collected before a helper thread can wake. Doing without the helpers saves about 5 %
  // of the time for a large log.
  setFlagsFromString("--no-parallel-scavenge");
}
