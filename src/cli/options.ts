import * as z from "zod/mini";
import { instanceUrl } from "../copr/targets.ts";
import { parseDuration } from "../text/duration.ts";
import { demos, formats } from "./program.ts";

export class UsageError extends Error {}

/** Node's timers overflow above 2^31 ms, which is close to 25 days. */
const maxIntervalSeconds = 24 * 3600;

/** A string that `read` turns into a value, or into `null` if it cannot. */
function converted<Value>(
  read: (text: string) => Value | null,
  wanted: string,
): z.ZodMiniOptional<z.ZodMiniType<Value>> {
  const check = z.refine<string>((text) => read(text) !== null, wanted);
  return z.optional(
    z.pipe(
      z.string().check(check),
      z.transform((text) => read(text) as Value),
    ),
  );
}

const positive = (value: number | null, most = Number.MAX_VALUE): number | null =>
  value !== null && value > 0 && value <= most ? value : null;
const flag = z._default(z.boolean(), false);
const names = z._default(z.array(z.string().check(z.minLength(1, "a name or a glob"))), []);

const schema = z.object({
  format: z.optional(z.enum(formats)),
  json: flag,
  once: flag,
  stay: flag,
  wait: flag,
  interval: converted(
    (text) => positive(parseDuration(text), maxIntervalSeconds),
    "seconds above 0, such as 0.5 or 30",
  ),
  timeout: converted((text) => positive(parseDuration(text)), "a duration such as 90s, 30m or 2h"),
  chroot: names,
  package: names,
  failFast: flag,
  allowFail: names,
  notify: flag,
  onDone: z.optional(z.string()),
  log: flag,
  replay: flag,
  speed: converted((text) => positive(Number(text)), "a number above 0"),
  demo: z.optional(z.enum(demos)),
  coprUrl: converted(instanceUrl, "an http or https URL"),
});

export type Format = (typeof formats)[number];
export type Options = Omit<z.infer<typeof schema>, "format" | "json"> & { readonly format: Format };

export function checkOptions(raw: Readonly<Record<string, unknown>>, canDrawScreen: boolean): Options {
  const { data, error } = schema.safeParse(raw);
  if (!data) {
    const key = String(error.issues[0]?.path[0]);
    const name = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    throw new UsageError(`--${name} takes ${error.issues[0]?.message}, not "${raw[key]}".`);
  }
  if (data.json && data.format && data.format !== "json")
    throw new UsageError(`--json contradicts --format ${data.format}.`);
  if (data.speed && !data.replay && !data.demo) throw new UsageError("--speed needs --replay or --demo.");
  const wanted = data.json ? "json" : (data.format ?? "tui");
  const format = wanted === "tui" && !canDrawScreen ? "plain" : wanted;
  return { ...data, format, once: data.once || format === "line" };
}

/** `--once` on a terminal only prints the summary, unless there is something to stay for. */
export function wantsScreen({ format, once, log, stay }: Options): boolean {
  return format === "tui" && (!once || log || stay);
}
