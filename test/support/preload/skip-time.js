// Preloaded into the command: each SIGUSR2 moves its clocks six minutes on, so that a test need not wait that long.
let skippedMs = 0;
process.on("SIGUSR2", () => {
  skippedMs += 6 * 60_000;
});

for (const clock of [Date, performance]) {
  const now = clock.now.bind(clock);
  clock.now = () => now() + skippedMs;
}
