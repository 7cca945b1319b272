import { nearby, type Signature, streamed } from "./signature.ts";

/** rpmbuild reads the spec anew in each pass, and macros that the BuildRequires bring can change what it finds. */
const stages = ["srpm", "builddep", "%prep", null] as const;

const parserErrors = streamed(
  { rank: "error", kind: "packaging", stages, nextStep: "Correct that line of the spec." },
  [
    {
      sample: "error: line 12: Unknown tag: %frob_meta",
      needle: "Unknown tag",
      pattern: /^error: (?:\S+: )?line \d+: Unknown tag: %/,
      nextStep: "That macro is not defined when the spec is read. Add its package to the chroot's buildroot packages.",
    },
    {
      sample: "error: %patchN is obsolete, use %patch N (or %patch -P N): %patch0 -p1",
      needle: ["%patchN is obs", "Patch number not"],
      pattern: /^error: (?:%patchN is obsolete|Patch number not specified)/,
      nextStep: "Write %patch -P N, or use %autosetup.",
    },
    {
      sample: "error: Architecture is not included: s390x",
      needle: ["Architecture is ", "No compatible arch"],
      pattern:
        /^error: (?:Architecture is (?:not included|excluded)(?:: (?<arch>\w+))?|No compatible architectures found)/,
      // rpmbuild checks this only when it comes to pack the files.
      stages: [...stages, "%build", "%install", "%check", "files"],
      nextStep:
        "The spec rules $<arch|this architecture> out. Change ExclusiveArch or ExcludeArch, or turn the chroot off.",
    },
    {
      sample: "error: failed to stat /home/me/hello.spec: No such file or directory",
      needle: "to stat ",
      pattern: /^error: failed to stat \S+\.spec: /,
      kind: "source",
      nextStep: "Correct the path of the spec file.",
    },
    {
      sample: "error: line 4: Empty tag: Version:",
      needle: "error: ",
      pattern:
        /^error: (?:(?:\S+: )?line \d+: |\S+\.spec:\d+: |\w+ field must be present|%changelog (?!not in descending)|Macro %|Unterminated |Too many levels of recursion|lua script failed|No (?:patch|source) number|parse error in expression|Unclosed %if|Package (?:already exists|has no %description)|Bad %setup option|Unable to open |(?:source|patch) \d+ defined multiple|Bad package specification|division by zero|invalid syntax in lua|failed to load macro file|attempt to use unversioned python)/,
    },
  ],
);

/** A macro can fail in any words, so these rows go by the list of open macros that rpm 4.20 and later print next. */
const macroErrors = nearby({ rank: "clue", kind: "packaging", stages, nextStep: "Correct that macro in the spec." }, [
  {
    sample: "error: needs a newer kernel\n  0<  (%error)",
    pattern: /^error: (?! +\^$)/,
    next: /^ +\d+< +\(%error\)$/,
    nextStep: "The spec or one of its macros stops with this message on purpose. Meet the condition that it names.",
  },
  { sample: "error: Unknown option x in frob()\n  0<  (%frob)", pattern: /^error: (?! +\^$)/, next: /^ +\d+< +\(%/ },
]);

export const spec: readonly Signature[] = [...parserErrors, ...macroErrors];
