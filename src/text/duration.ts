const pad = (value: number): string => String(value).padStart(2, "0");

/** Formats a duration in at most two units: `18s`, `20m20s`, `57m`, `1h02m`, `3d04h`. */
export function formatDuration(seconds: number): string {
  const whole = Math.max(0, Math.round(seconds));
  if (whole < 60) return `${whole}s`;
  if (whole < 3600) return twoUnits(whole, 60, "m", "s");
  if (whole < 48 * 3600) return twoUnits(Math.floor(whole / 60), 60, "h", "m");
  return twoUnits(Math.floor(whole / 3600), 24, "d", "h");
}

/** Formats a duration without its seconds once it has minutes, for estimates and for rows that should not tick. */
export function formatRoughly(seconds: number): string {
  return formatDuration(seconds < 60 ? seconds : Math.floor(seconds / 60) * 60);
}

function twoUnits(small: number, perLarge: number, largeUnit: string, smallUnit: string): string {
  const rest = small % perLarge;
  return `${Math.floor(small / perLarge)}${largeUnit}${rest === 0 ? "" : pad(rest) + smallUnit}`;
}

const secondsPerUnit = [86_400, 3600, 60, 1];
const amount = String.raw`(\d+(?:\.\d+)?|\.\d+)`;
const duration = new RegExp(`^(?:${amount}d)?(?:${amount}h)?(?:${amount}m)?(?:${amount}s?)?$`);

/** Parses `90`, `90s`, `30m` or `1h30m` into seconds. Returns `null` for text that is not a duration. */
export function parseDuration(text: string): number | null {
  const match = text === "" ? null : duration.exec(text);
  return match && secondsPerUnit.reduce((sum, unit, index) => sum + Number(match[index + 1] ?? 0) * unit, 0);
}
