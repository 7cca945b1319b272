import { configuredInstance, configuredUser } from "../copr/config.ts";
import { instanceUrl } from "../copr/targets.ts";
import { listSome } from "../text/words.ts";
import { describeProblem } from "../watch/problem.ts";
import { specsIn } from "../watch/specs/find.ts";
import { type Options, UsageError } from "./options.ts";

export const guide = `Name a build, a project, a URL or a log, or say who you are in ~/.config/copr:

  [copr-cli]
  username = YOUR_NAME

copr-watch alone then finds your builds, or those of the package that you stand in.

  copr-watch YOUR_NAME/    all that you are building
  copr-watch 9000123       one build
  copr-watch --demo        see it work, offline
  copr-watch --help        every target and option
`;

/**
 * Finds the target of a bare `copr-watch`: the spec in this directory, or else the user's projects. Returns `null`
 * where no user is configured.
 */
export async function defaultTarget({ config, coprUrl }: Options): Promise<string | null> {
  const specs = await specsIn(".");
  if (specs.length > 1) {
    throw new UsageError(`This directory has ${specs.length} specs: ${listSome(specs, 5)}. Name one of them.`);
  }
  const user = configuredUser(config);
  if (user === null) return null;
  if (typeof user !== "string") throw new UsageError(describeProblem(user.file, user));
  const instance = instanceUrl(coprUrl ?? "") ?? configuredInstance(config);
  if (!(instance instanceof URL)) throw new UsageError(describeProblem(instance.file, instance));
  // The user's page stands in for `USER/`, which would be taken for a directory of that name.
  return specs[0] ?? `${instance.href}coprs/${user}/`;
}
