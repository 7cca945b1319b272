import { expect } from "vitest";
import { testWith } from "../support/programs.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";
import { changesIn, Package } from "./package.ts";

const test = testWith("rpmbuild", "git", "patch");

/** A package whose `%install` puts down these paths, and which has these lines after its description. */
function packageOf(paths: readonly string[], files: string, preamble = ""): Package {
  const installs = paths.map((path) => `install -Dm644 content '%{buildroot}${path.replaceAll("%", "%%")}'`);
  const subpackages = [...files.matchAll(/^%files (?!-f)(.+)/gm)].map(
    ([, name]) => `%package ${name}\nSummary: s\n%description ${name}\ns`,
  );
  const tags = `Name: hello\nVersion: 1.5\nRelease: 1%{?dist}\nSummary: s\nLicense: MIT\n${preamble}`;
  const spec = [
    tags,
    "%description\ns",
    ...subpackages,
    "%prep\n%setup -q -c -T\nprintf 'Name: greet\\nVersion: 1.5\\n' >content",
    "%install",
    ...installs,
    files,
    "",
  ].join("\n");
  const directory = scratchDirectory();
  scratchFile("hello.spec", spec, directory);
  return new Package(directory);
}

const program = "/usr/bin/hello";
const main = "%files\n%{_bindir}/%{name}";
const python = "/usr/lib/python3.13/site-packages";

const mended: [string, string[], string, string[], string[], string?][] = [
  [
    "a configuration directory is listed piece by piece",
    [program, "/etc/hello/a.conf", "/etc/hello/b.conf"],
    main,
    [],
    [
      "%dir %{_sysconfdir}/%{name}",
      "%config(noreplace) %{_sysconfdir}/%{name}/a.conf",
      "%config(noreplace) %{_sysconfdir}/%{name}/b.conf",
    ],
  ],
  [
    "a Python package goes to its subpackage, whatever the versions",
    [program, `${python}/hi.py`, `${python}/greet/__init__.py`, `${python}/greet-1.5.dist-info/METADATA`],
    `${main}\n%files -n python3-hello\n%{python3_sitelib}/hi.py`,
    [],
    ["%{python3_sitelib}/greet-%{version}.dist-info/", "%{python3_sitelib}/greet/"],
  ],
  [
    "a directory that others share is never owned",
    [program, "/usr/share/icons/hicolor/48x48/apps/hello.png", "/usr/share/bash-completion/completions/hello"],
    main,
    [],
    ["%{_datadir}/bash-completion/completions/%{name}", "%{_datadir}/icons/hicolor/48x48/apps/%{name}.png"],
  ],
  ["a spec without braces gets none", [program, "/usr/bin/bye"], "%files\n%_bindir/hello", [], ["%_bindir/bye"]],
  ["a name cannot run code in the spec", [program, "/usr/bin/%(id)"], main, [], ["%{_bindir}/??id?"]],
  [
    "a file goes below a conditional block, and not into it",
    [program, "/usr/bin/bye"],
    `${main}\n%if 0\n%{_bindir}/gui\n%endif`,
    [],
    ["%{_bindir}/bye"],
  ],
  [
    "translations that are listed by hand stay so",
    [program, "/usr/share/locale/de/LC_MESSAGES/hello.mo", "/usr/share/locale/fr/LC_MESSAGES/hello.mo"],
    `${main}\n%lang(de) %{_datadir}/locale/de/LC_MESSAGES/%{name}.mo`,
    [],
    ["%lang(fr) %{_datadir}/locale/fr/LC_MESSAGES/%{name}.mo"],
  ],
  [
    "a renamed program keeps its line",
    ["/usr/bin/hello-cli"],
    main,
    ["%{_bindir}/%{name}"],
    ["%{_bindir}/%{name}-cli"],
  ],
  [
    "a manual page that changes its section is followed",
    [program, "/usr/share/man/man8/hello.8"],
    `${main}\n%{_mandir}/man1/%{name}.1*`,
    ["%{_mandir}/man1/%{name}.1*"],
    ["%{_mandir}/man8/%{name}.8*"],
  ],
  [
    "a manual page that is compressed gets its wildcard",
    [program, "/usr/share/man/man1/hello.1"],
    `${main}\n%{_mandir}/man1/%{name}.1`,
    ["%{_mandir}/man1/%{name}.1"],
    ["%{_mandir}/man1/%{name}.1*"],
  ],
  [
    "a moved file keeps its directives",
    [program, "/etc/hello/hello.conf"],
    `${main}\n%config(noreplace) %{_sysconfdir}/%{name}.conf`,
    ["%config(noreplace) %{_sysconfdir}/%{name}.conf"],
    ["%config(noreplace) %{_sysconfdir}/%{name}/%{name}.conf", "%dir %{_sysconfdir}/%{name}"],
  ],
  [
    "a soname in a macro is changed where it is defined",
    ["/usr/lib64/libhello.so.4", "/usr/lib64/libhello.so.4.0.1"],
    "%files\n%{_libdir}/libhello.so.%{sover}{,.*}",
    ["%global sover 3"],
    ["%global sover 4"],
    "%global sover 3",
  ],
  [
    "a soname with a trailing wildcard keeps its number spelled out",
    ["/usr/lib64/libhello.so.4", "/usr/lib64/libhello.so.4.0.1"],
    "%files\n%{_libdir}/libhello.so.3*",
    ["%{_libdir}/libhello.so.3*"],
    ["%{_libdir}/libhello.so.4*"],
  ],
  [
    "a directory that is gone goes with its files",
    [program],
    `${main}\n%dir %{_datadir}/%{name}\n%{_datadir}/%{name}/*.txt`,
    ["%dir %{_datadir}/%{name}", "%{_datadir}/%{name}/*.txt"],
    [],
  ],
];

for (const [title, paths, files, removed, added, preamble] of mended) {
  test(title, async () => {
    const subject = packageOf(paths, files, preamble);
    expect(subject.build().isGreen).toBe(false);
    const { diff, stderr } = await subject.mend();
    expect([changesIn(diff, "-"), changesIn(diff, "+").sort(), stderr]).toEqual([removed, added.toSorted(), ""]);
    expect(subject.build().isGreen).toBe(true);
  });
}

const refused: [string, string[], string, string][] = [
  ["a header, where no subpackage is for it", [program, "/usr/include/hello.h"], main, "no subpackage"],
  ["a file below /usr/local", [program, "/usr/local/bin/bye"], main, "no change of the spec"],
  [
    "a library that ignores %{_libdir}",
    ["/usr/lib/libhello.so.1"],
    "%files\n%{_libdir}/libhello.so.1",
    "no change of the spec",
  ],
  ["the only library", [program], `${main}\n%{_libdir}/libhello.so.1`, "only library"],
  ["the only licence", [program], `${main}\n%license COPYING`, "only licence"],
  ["the only content of a subpackage", [program], `${main}\n%files data\n%{_datadir}/%{name}/`, "left empty"],
  [
    "a file that a condition leaves out",
    [program, "/usr/bin/gui"],
    `${main}\n%if 0\n%{_bindir}/gui\n%endif`,
    "under a condition",
  ],
];

for (const [title, paths, files, reason] of refused) {
  test(`there is no patch for ${title}`, async () => {
    const subject = packageOf(paths, files);
    expect(subject.build().isGreen).toBe(false);
    expect(await subject.mend()).toEqual({ diff: "", stderr: expect.stringContaining(reason) });
  });
}
