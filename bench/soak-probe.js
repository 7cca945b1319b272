// Loaded into the real command for the soak. It writes a sample every so many frames.
import { appendFileSync, readdirSync } from "node:fs";

const { SOAK_SAMPLES: path, SOAK_FRAMES_PER_SAMPLE: framesPerSample } = process.env;

// Requests and frames are paced by this clock, and at their real pace the soak would take hours.
const { uptime } = process;
process.uptime = () => uptime() * 200;

let frames = 0;
const write = process.stdout.write.bind(process.stdout);
process.stdout.write = (text, ...rest) => {
  const isFrame = text.includes("\x1b[K");
  if (isFrame && ++frames % Number(framesPerSample) === 0) setImmediate(sample, frames);
  return write(text, ...rest);
};

function sample(frameCount) {
  globalThis.gc();
  const emitters = [process, process.stdin, process.stdout];
  const listeners = emitters.flatMap((emitter) => emitter.eventNames().map((name) => emitter.listenerCount(name)));
  const reading = {
    frames: frameCount,
    heapBytes: process.memoryUsage().heapUsed,
    peakBytes: process.resourceUsage().maxRSS * 1024,
    handles: readdirSync("/proc/self/fd").length + process.getActiveResourcesInfo().length,
    listeners: listeners.reduce((sum, count) => sum + count, 0),
  };
  appendFileSync(path, `${JSON.stringify(reading)}\n`);
}
