import { isInstallable } from "../model/signed-package.ts";
import type { Build } from "../model/snapshot.ts";

const maxNames = 20;
const fedoraHosts = /(?:^|\.)(?:fedorainfracloud|fedoraproject)\.org$/;
// These end up in a root shell. Anything that is not plainly a name is left out, rather than quoted.
const packageName = /^\w[\w.+-]*$/;
const repositoryName = /^(?:\w[\w.:-]*\/)?@?\w[\w.-]*\/[\w.:-]+$/;

/** The commands that install what a successful build signed. */
export function installCommands({ identity, chroots }: Build): string[] {
  const signed = chroots.flatMap((chroot) => chroot.signed).filter(isInstallable);
  const names = [...new Set(signed.map(({ name }) => name))].filter((name) => packageName.test(name)).sort();
  const project = identity.directory ?? identity.project;
  const repository = [hubOf(identity.instanceUrl), identity.owner, project].filter(Boolean).join("/");
  if (names.length === 0 || !identity.owner || !project || !repositoryName.test(repository)) return [];
  const shown = names.length > maxNames ? [names.find((name) => name === identity.package) ?? names[0]] : names;
  return [`sudo dnf copr enable ${repository}`, `sudo dnf install ${shown.join(" ")}`];
}

/** dnf takes any instance but Fedora's by its host name. */
function hubOf(instanceUrl: string | undefined): string | null {
  if (!instanceUrl || !URL.canParse(instanceUrl)) return null;
  const { host } = new URL(instanceUrl);
  return fedoraHosts.test(host) && !host.includes(".stg.") ? null : host;
}
