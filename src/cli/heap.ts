/** The last V8 known to have these flags. A later one might complain on standard error. */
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
  // Without it, the old generation grows by 8 MB at least before it is collected.
  setFlagsFromString("--optimize-for-size");
  // So small a young generation is collected sooner than a helper thread wakes: about 5 % less time for a large log.
  setFlagsFromString("--no-parallel-scavenge");
}
