import { nearby, type Signature, streamed } from "./signature.ts";

/** The stages in which dnf can fail. `srpm` is among them because source tasks run dnf too. */
const stages = ["builddep", "buildroot", "srpm", null] as const;

const resolution = streamed(
  {
    rank: "error",
    kind: "dependency",
    stages,
    nextStep: "Correct the package's name or version, build it in this project first, or add a repository that has it.",
  },
  [
    {
      sample: "No match for argument: pkgconfig(frob) >= 2",
      needle: ["No match for arg", "No matching package to", "No Package found", "Unable to find a match"],
      pattern:
        /^(?:No match for argument|No matching package to install|Error: Unable to find a match): |^Error: No Package found for /,
      item: /^(?:No match[^:]*:|Error: No Package found for) '?([^']+)/,
    },
    {
      sample: "Argument 'frob-devel' matches only excluded packages.",
      needle: "matches only ",
      pattern: /^Argument '(?<name>[^']+)' matches only (?<sort>excluded|source) packages/,
      item: /^Argument '([^']+)/,
      nextStep:
        "dnf finds only $<sort> packages of $<name>. Stop excluding it in the chroot's or the repository's settings, or build it for this architecture.",
    },
    {
      sample: "  - nothing provides libfrob.so.2 needed by frob-tools-1-1.noarch",
      needle: "nothing provides",
      pattern: /^ *(?:- |Problem(?: \d+)?: )nothing provides /,
      item: /nothing provides (.+?)(?: needed by |$)/,
      nextStep: "Build or add a repository for what nothing provides, or relax the version that is asked for.",
    },
    {
      sample: "  - package frob-2-1.noarch from fedora conflicts with knob provided by knob-1-1.noarch",
      needle: [" conflicts with ", " obsoletes ", "cannot install both"],
      pattern:
        /^ *(?:-|Problem(?: \d+)?:) (?:cannot install both |(?:installed )?package (?=.* (?:conflicts with|obsoletes) ))(?<one>\S+).* (?:and|provided by) (?<other>\S+)/,
      item: /(?:both|package) (\S+)/,
      nextStep:
        "$<one> and $<other> cannot be installed together. Rebuild what needs the older one, or do without one.",
    },
    {
      sample: "  - package frob-2-1.noarch from appstream is filtered out by modular filtering",
      needle: ["is filtered out by", "compatible architecture"],
      pattern: /^ +- (?:package )?(?<name>\S+) .*(?:is filtered out by|does not have a compatible architecture)/,
      item: /- (?:package )?(\S+)/,
      nextStep:
        "$<name> is there, but dnf may not use it. Enable its module or stop excluding it in the chroot's settings.",
    },
    {
      sample:
        " Problem: conflicting requests\n  - package frob-2-1.noarch requires knob, but none of the providers can be installed",
      needle: ["Problem: ", "Problem 1: "],
      pattern: /^ *Problem(?: 1)?: /,
      cause: [
        /^ +- nothing provides /,
        /^ +- .*(?:is filtered out by|does not have a compatible architecture)/,
        /^ *(?:-|Problem(?: 1)?:) (?:cannot install both|.* (?:conflicts with|obsoletes) )/,
        /^ *(?:-|Problem(?: 1)?:) .* requires /,
      ],
      nextStep: "These packages cannot be installed together. Rebuild the outdated one, or do without it.",
    },
    {
      sample: "Error: Package: frob-1-1.noarch (base)\n           Requires: knob >= 2",
      needle: "Error: Package: ",
      pattern: /^Error: Package: /,
      cause: [/^ +Requires: /],
      subject: /^Error: Package: (\S+)/,
    },
    {
      sample: "error: Failed build dependencies:\n\tfrob-devel is needed by hello-1-1.x86_64",
      needle: "Failed build dep",
      pattern: /^error: Failed build dependencies:/,
      stages: [...stages, "%generate_buildrequires"],
      cause: [/ is needed by | conflicts with /],
      item: /^\s+(.+?) (?:is needed by|conflicts with) /,
      itemAt: "list",
    },
    {
      sample: "  file /usr/bin/frob from install of frob-2-1.noarch conflicts with file from package knob-1-1.noarch",
      needle: ["conflicts with file", "conflicts between"],
      pattern:
        /^[\s-]*file \S+ (?:from install of(?= \S+ conflicts with file)|conflicts between attempted installs of) (?<one>\S+) (?:conflicts with file from package|and) (?<other>\S+)/,
      item: /file (\S+)/,
      nextStep:
        "$<one> and $<other> hold the same file. Keep one out of the buildroot, or change the repositories' priorities.",
    },
  ],
);

/** Errors of repositories count only near a failure, since dnf survives those of a mirror or an optional repository. */
const repositories = nearby(
  {
    rank: "clue",
    kind: "network",
    blame: "copr",
    stages: ["buildroot", "builddep", "srpm", null],
    nextStep: "A repository did not answer. Submit the build again; if it recurs, check the project's repositories.",
  },
  [
    {
      sample: ">>> GPG verification is enabled, but GPG signature is not available.",
      pattern: /GPG verification is enabled, but|Status code: 404 for \S+repomd\.xml\.asc/,
      kind: "infrastructure",
      blame: "unknown",
      nextStep:
        "The chroot wants signed metadata, and this repository has none. Turn repo_gpgcheck off for it, or tell Copr's team.",
    },
    {
      sample:
        "  - Status code: 404 for https://example.org/repodata/repomd.xml\nFailed to download metadata for repo 'copr_base'",
      pattern: /Status code: 40[134] for \S+repomd\.xml/,
      beside: /Failed to download metadata .*['"]copr_base['"]/,
      kind: "infrastructure",
      nextStep:
        "Copr has not made the project's own repository. Run `copr-cli regenerate-repos` on it, and submit the build again.",
    },
    {
      sample: "  - Status code: 404 for https://example.org/repo/repodata/repomd.xml (IP: 192.0.2.7)",
      pattern:
        /(?:Status code: 40[134] for |^(?=\S+: \[Errno 14\] HTTPS? Error 40[134]))(?<address>\S+?)\/*repodata\/repomd\.xml/,
      kind: "dependency",
      blame: "unknown",
      nextStep:
        "The repository $<address> has nothing for this chroot. Correct or remove it in the project's settings.",
    },
    {
      sample: "  - Curl error (28): Timeout was reached for https://example.org/repo/repodata/repomd.xml",
      pattern:
        /Curl error \(\d+\): |Status code: [45]\d\d for |\[Errno (?:12|14|256)\] |checksum doesn't match|^14: HTTPS? Error \d/,
    },
    {
      sample: "Cannot find a valid baseurl for repo: extras/x86_64",
      pattern: /^Cannot (?:find a valid baseurl|retrieve (?:metalink|repository metadata)) /,
    },
    {
      sample: "Public key for frob-1-1.noarch.rpm is not installed",
      pattern:
        /^Public key for \S+ is not installed|^Package \S+ is not signed|(?:GPG|PGP) (?:check for package .* has failed|signature verification error)|^The GPG keys listed for .* not correct|Signature verification failed/,
      detail: /Failing package is: /,
      kind: "dependency",
      blame: "unknown",
      nextStep: "A package's signature does not match its repository's key. After a Fedora branching, try again later.",
    },
    {
      sample: "Error in PREIN scriptlet in rpm package frob",
      pattern:
        /^Error in \S+ scriptlet in rpm package (?<name>\S+)|^(?:>>> )?(?:error: |\[RPM\] )\S+ scriptlet failed|unpacking of archive failed/,
      kind: "dependency",
      blame: "unknown",
      nextStep: "$<name|A dependency> fails to install. Fix or report that package, or do without it.",
    },
  ],
);

const downloads = nearby(
  {
    rank: "vague",
    kind: "network",
    blame: "unknown",
    stages: ["buildroot", "builddep", "srpm", null],
    nextStep: "Check the project's repositories, and submit the build again.",
  },
  [
    {
      sample: "Transaction failed: Rpm transaction failed.",
      pattern: /^(?:Error: )?Transaction failed/,
      kind: "dependency",
      nextStep: "rpm could not install the packages. Read the lines above for the one that failed.",
    },
    {
      sample: "Error: Failed to download metadata for repo 'extras': Cannot download repomd.xml",
      pattern: /Failed to download (?:metadata|packages)|Error downloading packages|^ *Librepo error: /,
      cause: [/Librepo error: |Cannot download/],
    },
  ],
);

export const dependencies: readonly Signature[] = [...resolution, ...repositories, ...downloads];
