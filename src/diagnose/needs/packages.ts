import { asSaid, type Naming, type Wording } from "./need.ts";

/** Whether a name is a path outside `/etc` and the `bin` directories, the only places whose files dnf5 can look up. */
const isUnlistedFile = (name: string): boolean => name.startsWith("/") && !/^\/etc\/|\/s?bin\//.test(name);
const noFileLists = "dnf5 loads no file lists, so it cannot find $<names>.";

const unavailable: Naming = (name) => ({
  name,
  nextStep: isUnlistedFile(name)
    ? `${noFileLists} Put the package that has the file into BuildRequires: dnf provides $<name> names it.`
    : "No repository of this chroot has $<names>. Correct the BuildRequires, build it in this project first, or add a repository that has it.",
});
const blocked: Naming = (name) => ({
  name,
  nextStep: isUnlistedFile(name)
    ? `${noFileLists} $<by> must require the package that has the file, or the chroot must load them: optional_metadata_types=filelists.`
    : "$<by> cannot be installed, since nothing provides $<names>. Rebuild it, build what it needs in this project first, or add a repository that has that.",
});
const uninstalled: Naming = asSaid("Install $<names>; dnf builddep does so for the whole spec.");

/** How dnf, yum and rpm report a missing package. They use the notation of BuildRequires already. */
export const packages: readonly Wording[] = [
  {
    sample: "No match for argument: pkgconfig(frob) >= 2",
    gives: ["pkgconfig(frob) >= 2"],
    pattern: /(?:No match for argument:|No matching package to install:|No Package found for) '?(?<name>[^']+)/,
    naming: unavailable,
  },
  {
    sample: "Error: Unable to find a match: frob knob",
    gives: ["frob", "knob"],
    pattern: /Unable to find a match: (?<list>.+)/,
    entry: /(?<name>\S+(?: [<>=]+ \S+)?)/,
    naming: unavailable,
  },
  {
    sample: "Problem: nothing provides requested (frob >= 1 with frob < 2)",
    gives: ["(frob >= 1 with frob < 2)"],
    pattern: /nothing provides (?:requested (?<name>.+)|(?<list>.+?) needed by \S+\.(?:no)?src\b)/,
    entry: /(?<name>.+)/,
    naming: unavailable,
  },
  {
    sample: "- nothing provides libfrob.so.2()(64bit) needed by knob-1-1.x86_64 from fedora",
    gives: ["libfrob.so.2()(64bit)"],
    pattern: /nothing provides (?<name>.+?) needed by (?!\S+\.(?:no)?src\b)(?<by>\S+)/,
    naming: blocked,
  },
  {
    sample: "Error: Package: knob-1-1.noarch (base) Requires: frob >= 2",
    gives: ["frob >= 2"],
    pattern: /Error: Package: (?<by>\S+) .*?Requires: (?<name>.+)/,
    naming: blocked,
  },
  {
    sample: "\tfrob-devel >= 2 is needed by hello-1-1.x86_64",
    gives: ["frob-devel >= 2"],
    pattern: /\t(?<name>[^\t]+?) is needed by /,
    naming: uninstalled,
  },
];
