// Looks up the packages that a failure is about among those installed in the buildroot.

import type { Buildroot } from "../../model/builder-log.ts";
import { develNames, plainName, providerNames } from "../../model/providers.ts";
import type { InstalledPackage } from "../../model/remedy.ts";
import { rememberEach } from "../../model/remember.ts";
import { isOlder } from "../../model/versions.ts";
import type { Need } from "../needs/need.ts";

const byPlainName = rememberEach(indexOf);

/** Finds the first of these packages that is installed. */
export function findInstalled(names: readonly string[], buildroot: Buildroot | null): InstalledPackage | undefined {
  if (buildroot === null) return undefined;
  const packages = byPlainName(buildroot);
  return names.map((name) => packages.get(plainName(name))).find(Boolean);
}

/**
 * Indexes the buildroot by plain name. openSUSE builds for several Pythons at once, and it is the newest that breaks
 * code, so the newest version of a name is kept.
 */
function indexOf(buildroot: Buildroot): Map<string, InstalledPackage> {
  const packages = new Map<string, InstalledPackage>();
  for (const [name, full] of Object.entries(buildroot)) {
    const version = full.replace(/^\d+:|-[^-]*$/g, "");
    const other = packages.get(plainName(name));
    if (other === undefined || isOlder(other.version, version)) packages.set(plainName(name), { name, version });
  }
  return packages;
}

/** The installed package that should have met a need. */
export function providerOf({ name, providers = [] }: Need, buildroot: Buildroot | null): InstalledPackage | undefined {
  // A configure script that asks for "OpenSSL" wants its headers, and the library alone is in every buildroot.
  const isMereWord = /^[\w+-]+$/.test(name) && !name.endsWith("-devel");
  return findInstalled([...providers, ...(isMereWord ? develNames(name) : providerNames(name))], buildroot);
}

export function describePackage({ name, version }: InstalledPackage): string {
  return `${name} ${version}`;
}
