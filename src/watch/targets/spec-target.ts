import { configuredUser } from "../../copr/config.ts";
import type { OwnerTarget } from "../../copr/targets.ts";
import { parseSpec } from "../../spec/parse.ts";
import { describeFileError } from "../../text/file-error.ts";
import type { Problem } from "../problem.ts";
import { readSpec } from "../specs/find.ts";

/** A spec stands for its package in the user's projects. */
export async function readSpecTarget(
  path: string,
  config: string | undefined,
): Promise<OwnerTarget | ({ readonly kind: "invalid" } & Problem)> {
  const file = await readSpec(path).catch((error: unknown) => describeFileError(error));
  if (typeof file === "string") return { kind: "invalid", message: file, advice: "Check the file." };
  const user = configuredUser(config);
  const { name } = parseSpec(file.text);
  if (!name || !/^[\w.+-]+$/.test(name)) {
    const advice = `Name the package yourself: copr-watch ${typeof user === "string" ? user : "USER"}/ -p PACKAGE.`;
    return { kind: "invalid", message: "it has no Name that can be told without running rpm", advice };
  }
  if (typeof user === "string") return { kind: "owner", instance: null, owner: user, package: name };
  if (user) return { kind: "invalid", message: `${user.file}: ${user.message}`, advice: user.advice };
  const advice = `Set it under [copr-cli], or name yourself: copr-watch USER/ -p ${name}.`;
  return { kind: "invalid", message: `${config ?? "~/.config/copr"} has no username`, advice };
}
