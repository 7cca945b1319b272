import { nearby, type Signature, streamed } from "./signature.ts";

const errors = streamed(
  {
    rank: "error",
    kind: "link",
    nextStep:
      "Link the library that defines $<items|the symbol>, or patch the code if this version of it no longer does.",
  },
  [
    {
      sample: "hello.c:(.text+0x5): undefined reference to `frob'",
      needle: ["undefined reference", "undefined symbol"],
      pattern: /: undefined reference to |\b(?:ld\.lld|ld|mold|lld): error: undefined symbol/,
      item: /undefined (?:reference to (?:symbol )?[`'‘]|symbol: )([^'’]+)/,
    },
    {
      sample: 'ERROR: modpost: "frob" [hello.ko] undefined!',
      needle: ["] undefined!", "ERROR: modpost"],
      pattern: /^ERROR: (?:modpost: |"\w+" \[\S+\] undefined!)/,
      nextStep: "Patch the module for this kernel, or enable the option that exports the symbol.",
    },
    {
      sample: "/usr/bin/ld: cannot find -lfrob: No such file or directory",
      needle: ["cannot find ", "unable to find library", "library not found"],
      pattern:
        /\b(?:ld(?:\.\w+)?|mold): (?:error: |fatal: )?(?:cannot find (?!entry)|unable to find library|library not found)/,
      item: /(?:find|library|found:) (?!library)([^\s:]+)/,
      isOftenSurvived: true,
      nextStep: "Add the library's -devel or -static package to BuildRequires.",
    },
    {
      sample: "/usr/bin/ld: b.o:(.bss+0x0): multiple definition of `count'; a.o:(.bss+0x0): first defined here",
      needle: ["multiple definition", "duplicate symbol"],
      pattern: /: multiple definition of |: error: duplicate symbol/,
      item: /(?:definition of [`'‘]|duplicate symbol: )([^'’]+)/,
      nextStep: "Define $<items|it> once, with extern declarations elsewhere, or add -fcommon to CFLAGS.",
    },
    {
      sample: "/usr/bin/ld: a.o: relocation R_X86_64_32 against `.rodata' can not be used when making a PIE object",
      needle: ["relocation R_", "relocation truncated"],
      pattern: /: (?:unresolvable |dangerous )?relocation (?:R_\w+ (?:against|cannot|out of range)|truncated to fit)/,
      nextStep: "Compile every object with the distribution's flags, or with -fPIC.",
    },
    {
      sample: "collect2: fatal error: ld terminated with signal 11 [Segmentation fault]",
      needle: "ld terminated",
      pattern: /: ld terminated with signal /,
      blame: "unknown",
      nextStep: "The linker crashed. Report it, and meanwhile try without LTO or with another linker.",
    },
    {
      sample: "/usr/bin/ld: final link failed: bad value",
      needle: ["final link failed", "version node not", "cannot open linker", "cannot open output"],
      pattern:
        /\bld(?:\.\w+)?: (?:final link failed|.*version node not found|cannot open (?:linker script|output) file)/,
      nextStep: "Correct the linker's flags or inputs.",
    },
    {
      sample: "/usr/bin/ld: unrecognized option '--frob'",
      needle: [
        "ld: un",
        "ld: error",
        "ld: fatal",
        "ld: read-only",
        "ld.bfd: ",
        "ld.gold: ",
        "ld.lld: ",
        "error adding sym",
      ],
      pattern:
        /\b(?:ld(?:\.bfd|\.gold|\.lld)?|mold): (?:error: |fatal: |unrecognized |unknown |read-only segment)|: error adding symbols: /,
      nextStep: "Correct the linker's flags or inputs.",
    },
  ],
);

const complaints = nearby({ rank: "clue", kind: "link", nextStep: "Correct the linker's flags or inputs." }, [
  {
    sample: "/usr/bin/ld: frob.o: file not recognized: file format not recognized",
    pattern: /^(?:\S*\/)?ld(?:\.\w+)?:|: file not recognized: /,
    unless: /warning|NOTE|note: |skipping incompatible|in function /,
  },
]);

export const linkers: readonly Signature[] = [...errors, ...complaints];
