import * as z from "zod/mini";
import { splitChrootName } from "../model/spread.ts";
import { listSome } from "../text/words.ts";

const arches = z.catch(z.array(z.string().check(z.regex(/^\w{1,30}$/))), []);
const tags = z.object({ exclusivearch: arches, excludearch: arches });

/**
 * The source stage's `results.json` has the tags of each release, since a spec's conditionals can differ by release.
 */
export const archRulesSchema = z.object({ architecture_specific_tags: z.catch(z.record(z.string(), tags), {}) });
export type ArchRules = z.infer<typeof archRulesSchema>;

/** The tag that rules a chroot out, as `ExcludeArch: s390x`. Copr's API does not give the reason for a skip. */
export function archRuleFor(chroot: string, rules: ArchRules | undefined): string | undefined {
  const { release, arch } = splitChrootName(chroot);
  const { exclusivearch = [], excludearch = [] } = rules?.architecture_specific_tags[release] ?? {};
  if (excludearch.includes(arch)) return `ExcludeArch: ${arch}`;
  return exclusivearch.length > 0 && !exclusivearch.includes(arch)
    ? `ExclusiveArch: ${listSome(exclusivearch, 6)}`
    : undefined;
}
