import { indented, nearby, type Signature, streamed } from "./signature.ts";

const fileLists = streamed(
  {
    rank: "error",
    kind: "packaging",
    stages: ["files", null],
    nextStep: null,
  },
  [
    {
      sample: "error: File not found: /builddir/build/BUILDROOT/hello-1-1.x86_64/usr/bin/hello",
      needle: ["File not found", "Directory not found"],
      pattern: /^(?:error: | {4})(?:File|Directory) not found(?: by glob)?: /,
      item: /^error: [^:]*: (.+)/,
      remedy: "mend-entries",
      nextStep: "Correct $<items|that entry> in %files, or make %install put it there.",
    },
    {
      sample: "error: Installed (but unpackaged) file(s) found:\n   /usr/bin/hello",
      needle: "(but unpackaged)",
      pattern: /^(?:error: | {4})Installed \(but unpackaged\) file\(s\) found:/,
      continues: /^ +\//,
      item: /^ +(\/.*)/,
      itemAt: "list",
      remedy: "package-files",
      nextStep: "Add to %files, or remove at the end of %install: $<items|the files that it lists>",
    },
    {
      sample: "hello.noarch: E: summary-too-long (Badness: 200) A program that greets",
      needle: "(Badness: ",
      pattern: /^\S+: E: (?<check>\S+) \(Badness: \d+\)/,
      // rpmlint checks the packages after the last stage.
      stages: [null, "files"],
      item: /^(\S+: E: \S+)/,
      nextStep: "Fix $<check>, or filter it out in the package's rpmlintrc.",
    },
    {
      sample: "hello-1-1.noarch.rpm: directories not owned by a package:\n - /usr/share/hello",
      needle: "not owned by a",
      pattern: /^\S+\.rpm: directories not owned by a package:/,
      stages: [null, "files"],
      continues: /^ +- \//,
      item: /^ +- (\/.*)/,
      itemAt: "list",
      nextStep:
        "Add to %files with %dir, or add the package that owns them to BuildRequires: $<items|those directories>",
    },
    {
      sample: "E: hello no-return-in-nonvoid-function hello.c:12",
      needle: "no-return-in-nonvoid",
      pattern: /^E: \S+ no-return-in-nonvoid-function /,
      stages: [null, "files"],
      item: /function ([^\s:]+)/,
      kind: "compile",
      nextStep: "A function in $<items> can end without returning its value. Patch it.",
    },
    {
      sample: 'error: File must begin with "/": %{_unitdir}/hello.service',
      needle: "must begin with",
      pattern: /^(?:error: | {4})File must begin with "\/": /,
      item: /^error: [^:]*: (.+)/,
      nextStep: "Give an absolute path in %files for $<items|that entry>.",
    },
    {
      sample: "error: Empty %files file /builddir/build/BUILD/hello-1/debugsourcefiles.list",
      needle: "%files file",
      pattern: /^(?:error: | {4})(?:Empty|Could not open) %files file \S+debug\w+\.list/,
      nextStep: "Compile with the distribution's flags and do not strip, or set %global debug_package %{nil}.",
    },
    {
      sample: "error: Could not open %files file /builddir/build/BUILD/hello-1/hello.lang: No such file or directory",
      needle: "%files file",
      pattern: /^(?:error: | {4})(?:Could not open|Empty) %files file /,
      nextStep: "Make %install write the list that %files -f names, or drop that option.",
    },
    {
      sample: "error: Arch dependent binaries in noarch package",
      needle: "Arch dependent",
      pattern: /^(?:error: | {4})Arch dependent binaries in noarch package/,
      remedy: "drop-noarch",
    },
    {
      sample:
        "error: Symlink points to BuildRoot: /usr/bin/hi -> /builddir/build/BUILDROOT/hello-1-1.x86_64/usr/bin/hello",
      needle: "points to BuildRoot",
      pattern: /^error: Symlink points to BuildRoot: /,
      item: /BuildRoot: (\S+)/,
      nextStep: "Leave %{buildroot} out of the target of $<items>, or make the link relative.",
    },
    {
      sample: "error: Missing build-id in /builddir/build/BUILDROOT/hello-1-1.x86_64/usr/bin/hello",
      needle: "Missing build-id",
      pattern: /^error: Missing build-id in /,
      item: / in (\S+)/,
      nextStep:
        "Link $<items> with -Wl,--build-id, or for a prebuilt binary %undefine _missing_build_ids_terminate_build.",
    },
  ],
);

const policyChecks = streamed({ rank: "error", kind: "packaging", nextStep: null }, [
  {
    sample: "ERROR   0002: file '/usr/bin/hello' contains an invalid runpath '/opt/lib' in [/opt/lib]",
    needle: "ERROR   0",
    pattern: /^ERROR {3}0\d{3}: file '/,
    item: /file '([^']+)'/,
    nextStep:
      "Build $<items> without that rpath (for CMake, -DCMAKE_SKIP_INSTALL_RPATH=ON), or remove it with chrpath -d.",
  },
  {
    sample:
      "*** ERROR: ambiguous python shebang in /usr/bin/hello: #!/usr/bin/python. Change it to python3 explicitly.",
    needle: "shebang",
    pattern: /^\*\*\* ERROR: .*shebang/,
    item: /(?:in |ERROR: \.?)(\/[^\s:]+)/,
    nextStep: "Correct the shebang of $<items|that file> in %prep or %install; for Python, with %py3_shebang_fix.",
  },
  {
    sample: "*** ERROR: No build ID note found in /builddir/build/BUILDROOT/hello-1-1.x86_64/usr/bin/hello",
    needle: "No build ID",
    pattern: /^\*\*\* ERROR: No build ID note found/,
    nextStep: "Link with -Wl,--build-id, or for a prebuilt binary set %global debug_package %{nil}.",
  },
  {
    sample: "Found '/builddir/build/BUILDROOT/hello-1-1.x86_64' in installed files; aborting",
    needle: "in installed files",
    pattern: /^Found '.*' in installed files; aborting/,
    subject: /^(?:Binary file |grep: )?(\/\S*BUILDROOT[^\s:]+)/,
    nextStep: "$<subject|An installed file> quotes %{buildroot}. Pass it as DESTDIR, not as a part of the prefix.",
  },
  {
    sample: 'hello.desktop: error: required key "Type" in group "Desktop Entry" is not present',
    needle: ".desktop: error",
    pattern: /\.desktop: error: (?!\(will be fatal)/,
  },
]);

const helpers = nearby({ rank: "clue", kind: "packaging", nextStep: null }, [
  {
    sample: 'error: Recognition of file "/usr/bin/hello" failed: mode 100755',
    pattern: /^error: /,
    stages: ["files"],
  },
  {
    sample: "No translations found for hello in /builddir/build/BUILDROOT/hello-1-1.x86_64",
    pattern: /^No translations found for /,
    nextStep: "Give %find_lang the name of the installed .mo files, or drop it if there are none.",
  },
  {
    sample: "hello.metainfo.xml: FAILED:\n? tag-missing : <name> is not present",
    pattern: /\.xml: FAILED:$/,
    continues: /^[•?] /,
  },
  {
    sample: "ValueError: Globs did not match any module: hello",
    pattern:
      /Globs did not match any module|No License-File \(PEP 639\) in upstream metadata|Attempted to use a namespaced package/,
    continues: indented,
    nextStep: "Correct the arguments of %pyproject_save_files.",
  },
]);

export const packaging: readonly Signature[] = [...fileLists, ...policyChecks, ...helpers];
