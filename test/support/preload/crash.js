// Preloaded into the command: SIGUSR2 stands in for a bug.
process.on("SIGUSR2", () => {
  throw new Error("A staged crash");
});
