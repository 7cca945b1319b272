/** The chroot of `--demo=matrix` that fails has the log of its last good build beside its own, to be compared with. */
export function lastGoodLogAmong(directories: readonly string[]): string | undefined {
  return directories
    .filter((directory) => directory.endsWith("i386"))
    .map((directory) => `${directory}/last-good.log`)[0];
}
