import { rmSync, writeFileSync } from "node:fs";
import { cause, errorStep, signingBackendLog, traceStep, writeFailedLog } from "./logs.js";
import { command, env, race, result, run } from "./measure.js";

function diagnose(path, wrapper = []) {
  const outcome = run([...wrapper, ...command, "--json", "--once", path]);
  const summary = JSON.parse(outcome.stdout).builds[0]?.chroots[0].failure?.summary;
  if (!summary?.includes(cause)) throw new Error(`The wrong cause was found in ${path}: ${summary}`);
  return outcome;
}

export async function speed(directory) {
  const path = `${directory}/200.log`;
  writeFailedLog(path, 200e6);
  const pattern = String.raw`error:|FAILED:|undefined reference|Executing\(`;
  const [ours, grep] = await race(7, [() => diagnose(path).ms, () => run(["grep", "-cE", pattern, path]).ms]);
  const lnav = run(["lnav", "-n", path], { stdio: "ignore", env: { ...env, HOME: directory } });
  if (lnav.status !== 0) throw new Error("lnav failed.");
  const against = (name, ms) => `${(ours / ms).toFixed(2)} × ${name} (${Math.round(ours)} ms, ${Math.round(ms)} ms)`;
  return [
    result(
      "find the cause and all findings in 200 MB",
      against("`grep -cE`", grep),
      "at most 2.5 ×",
      ours <= 2.5 * grep,
    ),
    result("the same", against("`lnav -n`", lnav.ms), "under 1 ×", ours < lnav.ms),
    await dense(directory, path, "shell traces", traceStep),
    await dense(directory, path, "errors", errorStep),
    await signing(directory),
  ];
}

async function dense(directory, ordinaryPath, what, stepText) {
  const path = `${directory}/dense.log`;
  writeFailedLog(path, 200e6, stepText);
  const [ms, ordinary] = await race(5, [() => diagnose(path).ms, () => diagnose(ordinaryPath).ms]);
  const measured = `${(ms / ordinary).toFixed(1)} × an ordinary log (${Math.round(ms)} ms, ${Math.round(ordinary)} ms)`;
  return result(`200 MB of nothing but ${what}`, measured, "at most 5 ×", ms <= 5 * ordinary);
}

/** The time for one package is that of starting, and is taken off. */
async function signing(directory) {
  const jobs = [1, 5000, 20_000].map((packages) => {
    const path = `${directory}/signed-${packages}.log`;
    writeFileSync(path, signingBackendLog(packages));
    return () => {
      const { stdout, ms } = run([...command, "--json", "--once", path], { maxBuffer: 1e8 });
      const { length } = JSON.parse(stdout).builds[0].chroots[0].signed;
      if (length !== packages) throw new Error(`${length} of ${packages} signed packages were found.`);
      return ms;
    };
  });
  const [one, some, all] = await race(7, jobs);
  const growth = (all - one) / (some - one);
  const measured = `${growth.toFixed(1)} × the time for 5,000 (${Math.round(all)} ms)`;
  return result("20,000 signed packages", measured, "linear: under 5 ×", growth < 5);
}

export function memory(directory) {
  const sizes = [20e6, 200e6, 3e9];
  const runs = sizes.map((bytes) => {
    const path = `${directory}/sized.log`;
    writeFailedLog(path, bytes);
    return [path, `${path}.gz`].map((file) => {
      const { stderr, ms } = diagnose(file, ["time", "-f", "%M"]);
      rmSync(file);
      return { megabytes: (Number(stderr.trim().split("\n").at(-1)) * 1024) / 1e6, ms };
    });
  });
  return ["plain", "gzipped"].flatMap((form, index) => {
    const [small, medium, large] = runs.map((pair) => pair[index]);
    const peaks = [small, medium, large].map(({ megabytes }) => Math.round(megabytes));
    const growth = large.ms / medium.ms;
    return [
      result(
        `peak memory at 20 MB, 200 MB and 3 GB, ${form}`,
        `${peaks.join(", ")} MB`,
        "grows by under 10 MB",
        large.megabytes - small.megabytes < 10,
      ),
      result(
        `time for 3 GB, ${form}`,
        `${growth.toFixed(1)} × that for 200 MB (${(large.ms / 1000).toFixed(1)} s)`,
        "linear: under 18 ×",
        growth < 18,
      ),
    ];
  });
}
