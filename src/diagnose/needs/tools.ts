// How a missing command, or an undefined macro of the spec, shows in a log.
import { addIt, type Naming, type Wording } from "./need.ts";

export const command: Naming = (said, { packageName }) => {
  if (said === packageName) {
    const nextStep = "$<said> is the package's own program. Call it by its path in the build tree or the buildroot.";
    return { name: said, isOwn: true, nextStep };
  }
  if (/^(?:aclocal|automake)-\d/.test(said)) {
    const nextStep = "Make wants $<said> to regenerate its files. Add BuildRequires: $<names>, and run autoreconf -fi.";
    return { name: `/usr/bin/${said.replace(/-.*/, "")}`, nextStep, hasAlternative: true };
  }
  if (/^(?:\/usr\/bin\/)?python$/.test(said)) {
    return {
      name: "/usr/bin/python",
      nextStep: "Call python3 in place of python, or add BuildRequires: $<names>",
      hasAlternative: true,
    };
  }
  if (said === "sudo")
    return {
      name: said,
      isOwn: true,
      nextStep: "A build is never root. Take sudo out, and install below %{buildroot}.",
    };
  if (/^\/(?:usr\/)?s?bin\//.test(said)) return { name: said, nextStep: addIt };
  if (/^[a-z][\w.+-]*$|^[A-Z][a-z][\w.-]*$|^R$/.test(said)) return { name: `/usr/bin/${said}`, nextStep: addIt };
  const nextStep =
    "$<said> was run as a command. Check its path, and any macro or variable that should stand before it.";
  return { name: said, isOwn: true, nextStep };
};

/** Maps the names of macros to the Fedora packages that define them. */
const macroPackages: readonly (readonly [RegExp, string])[] = [
  [/^(?:pyproject_|tox$)/, "pyproject-rpm-macros"],
  [/^(?:py3_|python3(?:_|$)|__python3$|pytest$)/, "python3-devel"],
  [
    /^(?:systemd_|sysusers_|_(?:user)?(?:unit|preset|tmpfiles)dir$|_(?:udevrules|sysusers|sysctl|modulesload)dir$)/,
    "systemd-rpm-macros",
  ],
  [/^(?:cmake(?:_build|_install)?|ctest)$/, "cmake"],
  [/^meson(?:_|$)/, "meson"],
  [/^ninja_/, "ninja-build"],
  [/^cargo_/, "cargo-rpm-macros"],
  [/^go(?:prep|build|check2?|test|pkginstall|_generate_buildrequires)$/, "go-rpm-macros"],
  [/^gem_/, "rubygems-devel"],
  [/^(?:mvn_|pom_)/, "maven-local"],
  [/^ghc_/, "ghc-rpm-macros"],
  [/^(?:cmake_kf5$|_kf5_)/, "kf5-rpm-macros"],
  [/^(?:cmake_kf6$|_kf6_)/, "kf6-rpm-macros"],
  [/^(?:qmake_qt5$|_qt5_)/, "qt5-rpm-macros"],
  [/^(?:qmake_qt6$|_qt6_)/, "qt6-rpm-macros"],
];

const macro: Naming = (said) => {
  const known = macroPackages.find(([pattern]) => pattern.test(said))?.[1];
  const remedy = known === undefined ? "Add the package that defines it to BuildRequires, or correct its name." : addIt;
  return { name: known ?? `%${said}`, nextStep: `The macro %$<said> is not defined. ${remedy}` };
};

/** Names a macro that the spec needs when it is first read, which is before its BuildRequires are installed. */
const earlyMacro: Naming = (said, context) => ({
  ...macro(said, context),
  nextStep: "%$<said> is not defined when the spec is read. Add the package that defines it to the chroot's packages.",
});

export const tools: readonly Wording[] = [
  {
    sample: "%cmake_build: fg: no job control",
    gives: ["cmake"],
    pattern: /(?:^|: )%\{?(?<name>\w+)\b\S*: (?:.*fg: no job control|(?:command )?not found)/,
    naming: macro,
  },
  {
    sample: 'error: File must begin with "/": %{_unitdir}/hello.service',
    gives: ["systemd-rpm-macros"],
    pattern: /(?:must begin with "\/": |(?:not found|cannot (?:stat|create [a-z ]+?)):? '?[^\s%]*)%\{(?<name>\w+)\}/,
    naming: macro,
  },
  {
    sample: "error: line 12: Unknown tag: %frob_meta",
    gives: ["%frob_meta"],
    pattern: /Unknown tag: %\{?(?<name>\w+)/,
    naming: earlyMacro,
  },
  {
    sample: "/bin/sh: line 1: frobgen: command not found",
    gives: ["/usr/bin/frobgen"],
    pattern: /(?:^|: )(?<name>[^\s:%$]{1,100}): (?:[Cc]ommand not found|not found$)/,
    naming: command,
  },
  {
    sample: "env: 'frobgen': No such file or directory",
    gives: ["/usr/bin/frobgen"],
    pattern:
      /(?:^(?:g?make(?:\[\d+\])?|(?:\S*\/)?env|xargs): ['‘]?|: line \d+: (?=\/usr\/s?bin\/))(?!\S*(?:akefile|\.mk))(?<name>[\w./+-]+)['’]?: No such file/,
    naming: command,
  },
  {
    sample: "./gen: /usr/bin/frob: bad interpreter: No such file or directory",
    gives: ["/usr/bin/frob"],
    pattern: /: (?<name>\/[\w./+-]+): bad interpreter/,
    naming: command,
  },
  {
    sample: 'Can\'t exec "aclocal": No such file or directory at Autom4te/FileUtils.pm line 274.',
    gives: ["/usr/bin/aclocal"],
    pattern:
      /(?:Can't exec "|linker `(?=\S+ not found)|command '(?=\S+ failed: No such file)|exec: "(?=\S+ executable file not found)|Cannot run program "(?=.*error=2,)|\bspawn (?=\S+ ENOENT)|unable to execute '(?=\S+ No such file)|which: no (?=\S+ in \())(?<name>[\w./+-]+)/,
    naming: command,
  },
  {
    sample: "FileNotFoundError: [Errno 2] No such file or directory: 'make' in _execute_child",
    gives: ["/usr/bin/make"],
    pattern:
      /\[Errno 2\] No such file or directory: '(?<name>[\w./+-]+(?='.* in _execute_child)|(?<=^packit\.exceptions.*)[a-z][\w+-]*(?='))/,
    naming: command,
  },
];
