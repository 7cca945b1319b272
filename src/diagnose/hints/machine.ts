// Hints about the builder itself: too little memory or time, no display, or an unsupported architecture.
import type { Hint } from "./hint.ts";

const outOfMemory = ["out-of-memory"] as const;
const portIt = "or rule the architecture out with ExcludeArch.";

export const machineHints: readonly Hint[] = [
  {
    sample: "java.lang.OutOfMemoryError: Java heap space",
    pattern: /OutOfMemoryError: (?:Java heap|GC overhead)/,
    kinds: outOfMemory,
    advice:
      "The JVM's heap is too small. Raise it with -Xmx: in MAVEN_OPTS or ANT_OPTS, or for forked tests in argLine.",
  },
  {
    sample: "java.lang.OutOfMemoryError: Metaspace",
    pattern: /OutOfMemoryError: (?<what>[\w ]+)/,
    kinds: outOfMemory,
    advice: "The JVM ran out of memory ($<what>). Raise its limit for that, or run fewer threads and forks.",
  },
  {
    sample: "FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory",
    pattern: /JavaScript heap out of memory/,
    advice: "Node's heap is too small. Export NODE_OPTIONS=--max-old-space-size=4096, or more.",
  },
  {
    sample: "process didn't exit successfully: `rustc --crate-name big` (signal: 9, SIGKILL: kill)",
    pattern: /rustc|LLVM ERROR/,
    kinds: outOfMemory,
    advice:
      "rustc ran out of memory. Run fewer jobs (%constrain_build -m), and make less debuginfo: %global rustflags_debuginfo 1.",
  },
  {
    sample: "collect2: fatal error: ld terminated with signal 9 [Killed]",
    pattern: /\b(?:ld(?:\.\w+)?|lto1)\b/,
    kinds: outOfMemory,
    advice:
      "The linker ran out of memory. Turn LTO off (%global _lto_cflags %{nil}), make less debuginfo (-g1), or link fewer at once.",
  },
  {
    sample: "g++: fatal error: Killed signal terminated program cc1plus",
    pattern: /\b(?:cc1(?:plus)?|f951|clang\S*|virtual memory)\b|\.o\] /,
    kinds: outOfMemory,
    advice:
      "The compiler ran out of memory. Run fewer jobs at once (%constrain_build -m 2048), or make less debuginfo (-g1).",
  },
  {
    sample: "/var/tmp/rpm-tmp.Ab12Cd: line 42:  1234 Killed                  ./Setup configure",
    pattern: /\d Killed +(?:\w+=\S* )*(?<program>\S+)/,
    kinds: outOfMemory,
    advice:
      "$<program> was killed, most likely for lack of memory. Use a builder with more memory, or give that program less to do at once.",
  },
  {
    sample: "qt.qpa.xcb: could not connect to display",
    pattern: /./,
    beside: /(?:not|n't|unable to) (?:connect to|open) (?:X )?display|no \$DISPLAY environment/i,
    kinds: ["test"],
    advice: "The tests find no display. Run them under xvfb-run; for Qt, set QT_QPA_PLATFORM=offscreen.",
  },
  {
    sample: "1/1 Test #1: slow .............................***Timeout   1.00 sec",
    pattern: /\*Timeout|\(Timeout\)|\bTIMEOUT\b|timed out|timeout of \d+ ?ms|Timeout(?:Error|Expired|: )/,
    kinds: ["test"],
    advice:
      "A test ran out of time. On a slow builder, raise the runner's timeout (meson test -t 10, ctest --timeout). If it hangs, fix or skip it.",
  },
  {
    sample: "Unknown or unsupported processor: riscv64.  Override by setting HELLO_ANY_ARCH=ON",
    pattern: /[Uu]nsupported (?:processor|architecture).* Override by setting (?<setting>\w+=\w+)/,
    advice: `The code does not know $<arch|this architecture>. Set $<setting>, as the message says, ${portIt}`,
  },
  {
    sample: "configure: error: unsupported architecture",
    pattern:
      /\b(?:un(?:supported|known|recognized)|no) (?:\w+ )?(?:architecture|arch|cpu|machine|processor)\b|\b(?:architecture|cpu|processor)(?: \S+)? (?:is )?(?:not (?:yet )?|un)supported/i,
    kinds: ["compile", "configure"],
    advice: `The code does not know $<arch|this architecture>. Port it, ${portIt}`,
  },
  {
    sample: "gcc: error: unrecognized command-line option '-msse2'",
    pattern:
      /(?:unrecognized command.line|unsupported) option '(?<what>-m(?:sse|avx|mmx|fpmath|fpu|aes|popcnt|bmi|fma|pclmul|64|32)[\w.=]*)|fatal error: '?(?<header>\w*(?:mm|86)intrin\.h|cpuid\.h|sys\/io\.h|arm_neon\.h)/,
    advice: `$<what|That header> is for another architecture than $<arch|this one>. Use it only there, or turn the SIMD code off, ${portIt}`,
  },
  {
    sample: "hello.c:2:3: error: impossible constraint in 'asm'",
    pattern:
      /impossible constraint in 'asm'|unknown register name '\S+ in 'asm'|Error: (?:unrecognized opcode|unknown mnemonic)/,
    advice: `$<file|The code> has assembly for another architecture than $<arch|this one>. Guard or port it, ${portIt}`,
  },
];
