import { nearby, type Signature, streamed } from "./signature.ts";

const memory = streamed(
  {
    rank: "exhaustion",
    kind: "out-of-memory",
    nextStep: "The build ran out of memory. Run fewer jobs at once: %constrain_build -m 2048 allows one for each 2 GB.",
  },
  [
    {
      sample: "g++: fatal error: Killed signal terminated program cc1plus",
      needle: ["Killed signal", "error: Killed", "command: Killed", "signal 9 [Killed]", "(Exit code: -9)"],
      pattern:
        /: Killed signal terminated program|[Ii]nternal (?:compiler )?error: Killed|unable to execute command: Killed|terminated with signal 9 \[Killed\]|failed in phase .* \(Exit code: -9\)/,
    },
    {
      sample: "cc1plus: out of memory allocating 65536 bytes after a total of 3145728 bytes",
      needle: ["ut of memory", "memory exhausted"],
      pattern:
        /^(?:\S+: o|O)ut of memory allocating|^virtual memory exhausted|LLVM ERROR: out of memory|^fatal error: (?:runtime: )?out of memory|JavaScript heap out of memory|\bld\S*: .*memory exhausted$/,
    },
    {
      sample: "  process didn't exit successfully: `rustc --crate-name big` (signal: 9, SIGKILL: kill)",
      needle: ["SIGKILL: kill", "signal: killed"],
      pattern: /\(signal: 9, SIGKILL: kill\)$|\/(?:compile|link): signal: killed$/,
    },
    {
      sample: "make[2]: *** [Makefile:12: big.o] Killed",
      needle: ["] Killed", " Killed  ", "] Error 137", "[code=137]"],
      pattern:
        /^g?make(?:\[\d+\])?: \*\*\* \[.*\] (?:Killed|Error 137)$|^\S+: line \d+: +\d+ Killed {2}|^FAILED: \[code=137\]/,
    },
    {
      sample: "java.lang.OutOfMemoryError: Java heap space",
      needle: "OutOfMemoryError",
      pattern: /java\.lang\.OutOfMemoryError: /,
    },
  ],
);

const disk = streamed(
  {
    rank: "exhaustion",
    kind: "disk-full",
    blame: "unknown",
    nextStep:
      "Use less disk (-g1, no static libraries, remove the build tree early), or ask Copr for a larger builder.",
  },
  [
    {
      sample: "cp: error writing 'big.img': No space left on device",
      needle: ["o space left on", "quota exceeded"],
      pattern: /(?:[:\]] '?|\()(?:[Nn]o space left on device|Disk quota exceeded)(?!["`])/,
    },
    {
      sample: "No buildstatus set, either the base system is broken (kernel/initrd/udev/glibc/bash/perl)",
      needle: "No buildstatus",
      pattern: /^No buildstatus set, either the base system is broken/,
      kind: "infrastructure",
      nextStep: "The virtual machine died before the build ended. Read the lines above, and build it again.",
    },
    {
      sample: "Logfile got too big, killed job.",
      needle: "Logfile got",
      pattern: /^Logfile got too big, killed job\.$/,
      blame: "package",
      nextStep: "Make the build print less: turn off the warning or the verbose output that fills its log.",
    },
    {
      sample: "  installing package big-1-1.noarch needs 912MB more space on the / filesystem",
      needle: ["B on the ", "more space"],
      pattern: /needs \d+[KMG]B (?:more space )?on the \S+ filesystem|At least \d+[KMG]B more space needed/,
    },
  ],
);

/** How resolvers, curl, Python, Go, Java and Node say that a host is out of reach. */
export const unreachable =
  /Could(?: not|n't) resolve (?:host|proxy)|Temporary failure in name resolution|Name or service not known|[Nn]etwork is unreachable|unable to resolve host address|getaddrinfo (?:EAI_AGAIN|ENOTFOUND)|UnknownHostException|dial (?:tcp|udp).{0,120}(?:lookup|i\/o timeout)|Failed to connect to (?!localhost|127\.)\S+ port|failed to (?:lookup|resolve) address|is related to network connectivity|Failed to clone repository: 'http|Each download failed/;

const clues = nearby(
  { rank: "clue", kind: "network", isRoot: true, nextStep: "Check the address, and submit the build again." },
  [
    { sample: "curl: (6) Could not resolve host: example.org", pattern: unreachable, blame: "unknown" },
    {
      sample: "OSError: [Errno 12] Cannot allocate memory",
      pattern:
        /[:\]] Cannot allocate memory|^Cannot allocate \d+ bytes|^MemoryError\b|^memory allocation of \d+ bytes failed|what\(\): +std::bad_alloc|^Killed$/,
      kind: "out-of-memory",
      nextStep: "Use less memory: run fewer jobs at once (%constrain_build -m), or skip the step that needs so much.",
    },
  ],
);

export const environment: readonly Signature[] = [...memory, ...disk, ...clues];
