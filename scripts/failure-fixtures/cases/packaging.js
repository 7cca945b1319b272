const patch = (file, from, to) => `--- a/${file}\n+++ b/${file}\n@@ -1 +1 @@\n-${from}\n+${to}\n`;
const installReadme = "%install\ninstall -Dm644 README %{buildroot}/usr/share/hello/README";

/** Installs a package from a repository that holds only hello, between the lines that mock would print. */
const dnfInstall = (name) => `
  rpmbuild -bb -D '_rpmdir /builddir/hello/repo' hello.spec >/dev/null 2>&1
  createrepo_c -q /builddir/hello/repo
  echo "Executing command: ['/usr/bin/dnf', 'install', '${name}'] with env {}"
  dnf -y --nogpgcheck --installroot /builddir/hello/root --releasever 43 --repofrompath local,/builddir/hello/repo install ${name}
  code=$?; echo "Child return code was: $code"; exit $code`;

export const packaging = [
  {
    name: "spec-unknown-tag",
    preamble: "%frob_meta",
    command: `echo "Start: buildsrpm"
      rpmbuild -bs hello.spec || { echo "ERROR: Exception(hello.spec) Config(fedora-43-x86_64)"; exit 1; }`,
    expected: ["srpm", "packaging", "Unknown tag"],
    missing: ["%frob_meta"],
  },
  {
    name: "source-missing",
    preamble: "Source1: absent.conf",
    command: "rpmbuild -bs hello.spec",
    expected: ["srpm", "source", "absent.conf"],
  },
  {
    name: "source-not-an-archive",
    sources: { "page.tar.gz": "<html>Not found</html>\n" },
    prep: "tar xzf %{_sourcedir}/page.tar.gz",
    expected: ["%prep", "source", "not in gzip format"],
  },
  { name: "source-other-directory", prep: "%setup -q -n hello-one", expected: ["%prep", "source", "cd: hello-one"] },
  {
    name: "buildrequires-missing",
    preamble: "BuildRequires: frob-devel >= 2",
    expected: ["builddep", "dependency", "frob-devel >= 2 is needed"],
    missing: ["frob-devel >= 2"],
  },
  {
    name: "dnf-no-match",
    sections: "%files",
    command: dnfInstall("frob"),
    expected: ["buildroot", "dependency", "No match for argument: frob"],
    missing: ["frob"],
  },
  {
    name: "dnf-nothing-provides",
    preamble: "Requires: libfrob >= 2",
    sections: "%files",
    command: dnfInstall("hello"),
    expected: ["buildroot", "dependency", "nothing provides libfrob >= 2"],
    missing: ["libfrob >= 2"],
  },
  {
    name: "patch-hunk",
    preamble: "Patch0: good.patch\nPatch1: stale.patch",
    sources: { "good.patch": patch("README", "Hello", "Hi"), "stale.patch": patch("README", "Howdy", "Hey") },
    expected: ["%prep", "patch", "1 out of 1 hunk FAILED"],
  },
  {
    name: "patch-applied",
    preamble: "Patch0: merged.patch",
    sources: { "merged.patch": patch("README", "Helo", "Hello") },
    prep: "%setup -q\npatch -p1 <%{PATCH0}",
    expected: ["%prep", "patch", "Reversed (or previously applied)"],
  },
  {
    name: "patch-no-file",
    preamble: "Patch0: moved.patch",
    sources: { "moved.patch": patch("NEWS", "a", "b") },
    prep: "%setup -q\n%patch -P0 -p1",
    expected: ["%prep", "patch", "file to patch"],
  },
  {
    name: "patch-git",
    sources: { "stale.patch": patch("README", "Howdy", "Hey") },
    prep: "%setup -q\ngit apply %{_sourcedir}/stale.patch",
    expected: ["%prep", "patch", "patch failed: README:1"],
  },
  {
    name: "macro-undefined",
    sections: "%build\n%frob_build",
    expected: ["%build", "dependency", "no job control"],
    missing: ["%frob_build"],
  },
  {
    name: "command-missing",
    sections: "%build\nfrobgen -o x",
    expected: ["%build", "dependency", "frobgen: command not"],
    missing: ["/usr/bin/frobgen"],
  },
  {
    name: "install-after-tolerated-error",
    sections: "%install\nrm absent || :\ninstall -Dm755 hello %{buildroot}/usr/bin/hello",
    expected: ["%install", "packaging", "cannot stat 'hello'"],
  },
  {
    name: "install-disk-full",
    sections: "%install\ncp README /dev/full",
    expected: ["%install", "disk-full", "No space left on device"],
  },
  {
    name: "install-quotes-buildroot",
    sections: `${installReadme}\necho %{buildroot} >%{buildroot}/usr/share/hello/paths\n/usr/lib/rpm/check-buildroot`,
    expected: ["%install", "packaging", "in installed files; aborting"],
  },
  {
    name: "install-rpath",
    files: { "hello.c": "int main(void) { return 0; }\n" },
    sections: `%install\nmkdir -p %{buildroot}/usr/bin\ngcc hello.c -Wl,-rpath,/home/me/lib -o %{buildroot}/usr/bin/hello
QA_CHECK_RPATHS=1 /usr/lib/rpm/check-rpaths`,
    expected: ["%install", "packaging", "ERROR   0002"],
  },
  {
    name: "install-desktop-file",
    files: { "hello.desktop": "[Desktop Entry]\nName=Hello\n" },
    sections: "%install\ndesktop-file-validate hello.desktop",
    expected: ["%install", "packaging", 'required key "Type"'],
  },
  {
    name: "silent-test",
    sections: "%check\ngcc absent.c || echo skipped\ntest -f hello.1",
    expected: ["%check", "unknown", "+ test -f hello.1"],
  },
  {
    name: "files-not-found",
    sections: `${installReadme}\n%files\n%doc README\n/usr/share/hello\n/usr/bin/hello`,
    expected: ["files", "packaging", "error: File not found"],
  },
  {
    name: "files-unpackaged",
    sections: `${installReadme}\n%files\n%doc README`,
    expected: ["files", "packaging", "error: Installed (but unpackaged)"],
  },
  {
    name: "files-doc-missing",
    sections: "%files\n%doc NEWS",
    expected: ["files", "packaging", "NEWS"],
  },
  {
    name: "files-noarch-binary",
    preamble: "BuildArch: noarch",
    sections: "%install\ninstall -D /usr/bin/true %{buildroot}/usr/bin/hello\n%files\n/usr/bin/hello",
    expected: ["files", "packaging", "error: Arch dependent binaries"],
  },
];
