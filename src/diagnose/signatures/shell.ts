import { nearby, type Signature, streamed } from "./signature.ts";

const make = streamed(
  {
    rank: "error",
    kind: "compile",
    nextStep:
      "Check that $<items|the file or target> exists in this version, and that make runs in the right directory.",
  },
  [
    {
      sample: "make: *** No targets specified and no makefile found.  Stop.",
      needle: "no makefile found",
      pattern: /^g?make(?:\[\d+\])?: \*\*\* No targets specified and no makefile found/,
      isConsequence: true,
      kind: "configure",
      nextStep: "Configure first, or build where the makefile is: after %cmake, use %cmake_build.",
    },
    {
      sample: "make[2]: *** No rule to make target '/usr/lib64/libfrob.so', needed by 'hello'.  Stop.",
      needle: ["No rule to make", "ninja: error"],
      pattern:
        /^(?:g?make(?:\[\d+\])?: \*\*\* No rule to make target|ninja: error:) [`']\/usr\/(?:lib|include|bin|share)/,
      kind: "dependency",
      nextStep: "Add the package that has that file to BuildRequires.",
    },
    {
      sample: "make[1]: *** No rule to make target 'frob.c', needed by 'frob.o'.  Stop.",
      needle: "No rule to make",
      pattern: /^g?make(?:\[\d+\])?: \*\*\* No rule to make target /,
      item: /No rule to make target [`'](\S+)'/,
    },
    {
      sample: "Makefile:33: *** Unsupported architecture.  Stop.",
      needle: ".  Stop.",
      pattern: /^(?<makefile>\S+):\d+: \*\*\* .*\. {2}Stop\.$/,
      nextStep: "$<makefile> gives up here. Pass make what it asks for, or patch it.",
    },
    {
      sample: "ninja: error: 'frob.c', needed by 'frob.o', missing and no known rule to make it",
      needle: "ninja: error",
      pattern: /^ninja: error: /,
    },
  ],
);

const commands = nearby(
  { rank: "clue", kind: "dependency", nextStep: "Add the package that has this command to BuildRequires." },
  [
    {
      sample: "/var/tmp/rpm-tmp.Ab12Cd: line 40: fg: no job control",
      pattern: /: fg: no job control|: %[\w{]\S*: (?:command )?not found/,
      subject: /^\+ '?(%[^\s']+)/,
      nextStep: "The shell was handed an undefined macro. Add the package that defines it to BuildRequires.",
    },
    {
      sample: "/var/tmp/rpm-tmp.Ab12Cd: line 30: $'\\r': command not found",
      pattern: /\$'\\r': command not found|^: command not found|\^M: bad interpreter/,
      kind: "packaging",
      nextStep: "The spec or a script has DOS line endings. Convert it with dos2unix.",
    },
    {
      sample: "/var/tmp/rpm-tmp.Ab12Cd: line 40: cmake: command not found",
      pattern: /: [Cc]ommand not found$|^\S+: \d+: \S+: not found$|: exec: \S+: not found$/,
      isRoot: true,
    },
    {
      // bash 5.2 says this for `bad interpreter`, and no longer names the interpreter.
      sample: "/var/tmp/rpm-tmp.Ab12Cd: line 40: ./gen: cannot execute: required file not found",
      pattern: /: (?<script>\S+): cannot execute: required file not found/,
      nextStep:
        "The interpreter in the #! line of $<script> is missing. Add it to BuildRequires, or correct that line, which may end in a carriage return.",
    },
    {
      sample: "make: *** /lib/modules/6.12.0/build: No such file or directory.  Stop.",
      pattern: /: \*\*\* \S*\/lib\/modules\/\S+: No such file/,
      nextStep:
        "Add kernel-devel to BuildRequires, and build for its version: uname -r names the builder's own kernel.",
    },
    {
      sample: "make: g++: No such file or directory",
      pattern:
        /^(?:g?make(?:\[\d+\])?|(?:\S*\/)?env|xargs): \S+: No such file or directory|: line \d+: \/usr\/s?bin\/\S+: No such file|: bad interpreter: |^Can't exec "|error: (?:linker `\S+` not found|command '\S+' failed: No such file)|executable file not found in|Cannot run program .*error=2,|\bspawn \S+ ENOENT|^unable to execute '\S+ No such file|^(?:\S*\/)?which: no \S+ in \(/,
    },
  ],
);

const fileTool =
  /^(?:\S*\/)?(?:install(?:-sh)?|cp|mv|rm|rmdir|ln|mkdir|chmod|chown|touch|sed|cat|tar|tar \(child\)|find|unzip|gzip|iconv|chrpath): /
    .source;

const files = nearby(
  {
    rank: "clue",
    kind: "packaging",
    nextStep:
      "$<path|That file> is not there: it may have moved in this version, or was never built. Correct its path.",
  },
  [
    {
      sample: "objcopy: unable to copy file 'hello'; reason: Permission denied",
      pattern: /^(?:\S*\/)?(?:objcopy|strip|debugedit): .*Permission denied/,
      nextStep: "Make that file writable for its owner at the end of %install, with chmod u+w.",
    },
    {
      sample: "mkdir: cannot create directory '/usr/share/hello': Permission denied",
      pattern: /: Permission denied|: Operation not permitted|: Read-only file system/,
      nextStep: "A build is not root. Write only below %{buildroot} (pass DESTDIR), and make scripts executable.",
    },
    {
      sample: "mv: '/usr/sbin/hello' and '/usr/bin/hello' are the same file",
      pattern: /^(?:mv|cp|ln|install): .* are the same file$/,
      nextStep: "Drop that command, or make it conditional. Since Fedora 42, %{_sbindir} is %{_bindir}.",
    },
    {
      sample: "./frobgen: cannot execute binary file: Exec format error",
      pattern: /: (?:cannot execute binary file|Exec format error)/,
      kind: "compile",
      nextStep: "That program is for another architecture. Build it from source, or use this chroot's own.",
    },
    {
      sample: "install: cannot create regular file '/builddir/build/BUILDROOT/hello-1-1.noarch/etc/hi': No such file",
      pattern: new RegExp(`${fileTool}(?:(?:cannot|failed to) (?:create|touch) .*: No such file|target )`),
      nextStep: "The directory that it writes to does not exist. Make it first, with mkdir -p or install -D.",
    },
    {
      sample: "install: cannot stat 'hello': No such file or directory",
      pattern: new RegExp(
        `${fileTool}(?:(?:cannot|failed to) (?!move)[a-z ]+ ['‘\x60](?<path>[^'’]+)['’].*: No such file|.*(?:No such file|Not found in archive|does not exist))`,
      ),
    },
    {
      sample: "ln: failed to create symbolic link 'hello': File exists",
      pattern: new RegExp(
        `${fileTool}(?:cannot |can't |failed to |missing |invalid |-r not specified|omitting dir|-e expression|no input files|.*: (?:Not a dir|Is a dir|Cannot ))`,
      ),
      nextStep: "Correct that command, or the paths that it is given.",
    },
    {
      sample: "/var/tmp/rpm-tmp.Ab12Cd: line 41: ./configure: No such file or directory",
      pattern:
        /^\S+: (?:line )?\d+: (?:.*?(?<path>[^\s:]+): No such file or directory|.*(?:No such file or directory|Not a directory|can't cd to ))|can't open file '/,
    },
    {
      sample: "/var/tmp/rpm-tmp.Ab12Cd: line 44: syntax error near unexpected token `fi'",
      pattern:
        /^\S+: (?:-c: )?(?:line )?\d+: (?:[Ss]yntax error|unexpected EOF|.*: (?:unbound variable|bad substitution|ambiguous redirect|Is a directory))/,
      nextStep: "Correct the shell code. An undefined macro is left as it is written, and can be the reason.",
    },
    {
      sample: "strip: invalid option -- 'z'",
      pattern: /^\S+: (?:invalid (?:option|number|argument|mode)|unrecognized option|missing operand|extra operand)\b/,
      nextStep: "Correct the command's arguments. A macro that is undefined or empty can be the reason.",
    },
    {
      sample: "SUMMARY: AddressSanitizer: heap-use-after-free hello.c:12 in main",
      pattern: /^(?:SUMMARY|==\d+==ERROR): \w+Sanitizer: /,
      kind: "compile",
      nextStep: "A sanitizer stopped a program that the build runs. Its report above shows where.",
    },
    {
      sample: "/var/tmp/rpm-tmp.Ab12Cd: line 42:  1234 Segmentation fault      (core dumped) ./hello",
      pattern:
        /\b(?:Segmentation fault|Illegal instruction|Bus error|Aborted|Floating point exception)(?: +\(core dumped\)| {2}|$)|: Assertion [`'].*' failed|\(signal: \d+, SIG(?:ABRT|SEGV|ILL|BUS)|Fatal Python error: /,
      kind: "compile",
      nextStep: "A program that the build runs crashed. Reproduce it in mock, and get a backtrace there.",
    },
  ],
);

export const shell: readonly Signature[] = [...make, ...commands, ...files];
