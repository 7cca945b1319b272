import { nearby, type Signature, streamed } from "./signature.ts";

const checkSettings = "Correct the package's source settings in Copr: its URL, branch, subdirectory and spec file.";

const missing = streamed(
  { rank: "error", kind: "source", stages: ["srpm", "source", "builddep", "%prep", null], nextStep: checkSettings },
  [
    {
      sample: "error: Bad file: /builddir/build/SOURCES/fix.patch: No such file or directory",
      needle: ["Bad file: ", "Bad source: ", "error: File /"],
      pattern: /^(?:error: | +)Bad (?:file|source): |^error: File \/\S+(?:: No such file| is smaller than)/,
      // With -ba, rpmbuild looks for the sources after the last script.
      stages: ["srpm", "source", "builddep", "%prep", "%install", "%check", null],
      item: /^error: (?:Bad \w+:|File) ([^\s:]+)/,
      nextStep: "Add $<items|that file> beside the spec, or correct its Source or Patch line.",
    },
    {
      sample: "error: Couldn't download https://example.org/hello-1.tar.gz",
      needle: "Couldn't download",
      pattern: /^error: Couldn't download /,
      nextStep: "Correct the Source URL or the Version that it is made from.",
    },
    {
      sample: "make: /mnt/hello/.copr/Makefile: No such file or directory",
      needle: ".copr/Makefile: ",
      pattern: /^make: \S+\.copr\/Makefile: No such file/,
      nextStep: "Add .copr/Makefile with an srpm target to the repository, or choose another SRPM build method.",
    },
  ],
);

const fetching = nearby({ rank: "clue", kind: "source", stages: ["source", "srpm"], nextStep: checkSettings }, [
  {
    sample: "fatal: No names found, cannot describe anything.",
    pattern: /^fatal: No (?:names found|tags can describe|annotated tags)/,
    nextStep: "git describe finds no tag in the clone. Push a tag, or take the version from elsewhere.",
  },
  {
    sample: "fatal: repository 'https://example.org/hello.git/' not found",
    pattern: /^fatal: |^error: pathspec '|^remote: (?:Repository not found|Not Found)/,
  },
]);

const driver = nearby({ rank: "clue", kind: "source", stages: ["source", "srpm", null], nextStep: checkSettings }, [
  {
    sample: 'Copr build error: Requests get status "404" for "https://example.org/hello.spec"',
    pattern: /Requests get status "\d+" for |The user-defined SCM subdirectory /,
  },
  {
    sample: "Fatal exception occurred: sdist not found.",
    pattern: /^Fatal exception occurred: sdist not found/,
    nextStep:
      "PyPI has only wheels of this release. Write a spec that takes the project's own tarball, or ask for an sdist.",
  },
  {
    sample: "Network error: Connection reset by peer",
    pattern: /^Network error: /,
    kind: "network",
    blame: "unknown",
    nextStep: "Check the source's address, and submit the build again.",
  },
]);

const specFile = nearby({ rank: "clue", kind: "source", stages: ["srpm", "source", null], nextStep: checkSettings }, [
  {
    sample: "Copr build error: No .spec found at /var/lib/copr-rpmbuild/workspace/hello",
    pattern:
      /No \.?spec (?:file )?found|too many specfiles|Unable to locate a spec file|[Ss]pec file .{0,200}(?:not found|does not exist)/,
  },
]);

const archives = nearby(
  { rank: "clue", kind: "source", nextStep: "Correct the URL, or the Version that it is made from." },
  [
    {
      sample: "curl: (22) The requested URL returned error: 404",
      pattern: /^curl: \(22\) .*\b4\d\d\b|\bERROR 4\d\d: |\b4\d\d Client Error: |HTTP Error 4\d\d/,
    },
    {
      sample: "curl: (56) Recv failure: Connection reset by peer",
      pattern: /^curl: \(\d+\) |\bERROR 5\d\d: |\b5\d\d Server Error: |HTTP Error 5\d\d/,
      kind: "network",
      blame: "unknown",
      nextStep: "The server failed or did not answer. Submit the build again.",
    },
    {
      sample: "tar (child): /builddir/build/SOURCES/hello-1.tar.gz: Cannot open: No such file or directory",
      pattern: /^\S+(?: \(child\))?: .*\/SOURCES\/(?<name>[^\s:']+).*No such file or directory/,
      nextStep: "$<name> is not among the sources. Add a Source line for it, or correct its name.",
    },
    {
      sample: "gzip: stdin: not in gzip format",
      pattern:
        /not in gzip format|does not look like a tar archive|^(?:\S*\/)?(?:xz|bzip2|gzip|zstd): .*(?:not recognized|not a bzip2 file|[Uu]nexpected end of)|End-of-central-directory signature not found/,
      nextStep:
        "The source is empty, cut short, or no such archive at all: often an error page or a Git LFS pointer. Mend the step that makes or fetches it.",
    },
    {
      sample: 'gpgv: BAD signature from "Upstream <upstream@example.org>"',
      pattern:
        /^gpgv?: (?:BAD signature|Can't check signature)|computed checksums? did NOT match|Check-sum \S+ is wrong/,
      nextStep: "The source does not match its signature or checksum. Update the key or the sum, or fetch it anew.",
    },
    {
      sample: "/var/tmp/rpm-tmp.Ab12Cd: line 37: cd: hello-1.0: No such file or directory",
      pattern: /rpm-tmp\.\w+: (?:line )?\d+: cd: (?:(?<name>.*): No such file or directory|can't cd to )/,
      stages: ["%prep"],
      nextStep:
        "The archive does not unpack to $<name|that directory>. Give %autosetup or %setup the right one, with -n.",
    },
  ],
);

export const sources: readonly Signature[] = [...missing, ...fetching, ...driver, ...specFile, ...archives];
