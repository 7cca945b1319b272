// Records fixtures/verdicts/rpm-4.20 from the real rpmbuild. It builds in /builddir, so run it in a container.
//
//   micromamba create -p /opt/rpm -c conda-forge rpm-tools && node scripts/rpmbuild-fixtures.js /opt/rpm/bin/rpmbuild
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const top = "/builddir/build";
const output = path.join(import.meta.dirname, "../fixtures/verdicts/rpm-4.20");
const spec = `Name: hello
Version: 1.2
Release: 3
Summary: Hello
License: MIT
BuildArch: noarch
%global __os_install_post %{nil}
%description
Hello.
%prep
%build
true
%install
mkdir -p %{buildroot}/hello
%files
/hello
`;

/** @param {string} line */
const withTag = (line) => spec.replace("BuildArch", `${line}\nBuildArch`);

/** @type {Record<string, [options: string, spec: string]>} */
const runs = {
  "good-all": ["-ba", spec],
  "good-source": ["-bs", spec],
  "bad-script": ["-ba", spec.replace("true", "frobgen")],
  "bad-files": ["-ba", spec.replace("\n/hello", "\n/gone")],
  "bad-dependency": ["-ba", withTag("BuildRequires: frob >= 2")],
  "bad-unclosed-macro": ["-bs", withTag("%global x %{foo")],
  "bad-source-twice": ["-bs", withTag("Source0: a\nSource0: b")],
  "bad-lua": ["-bs", withTag('%{lua: error("no such option")}')],
  "bad-include": ["-bs", withTag("%include extra.inc")],
  "bad-error-macro": ["-bs", withTag("%{error:needs a newer kernel}")],
  "bad-requires": ["-bs", withTag("Requires: >= 2")],
  "bad-endif": ["-bs", withTag("%endif")],
};

fs.mkdirSync(output, { recursive: true });
fs.mkdirSync(top, { recursive: true });
const rpmbuild = process.argv[2] ?? "rpmbuild";
const prefix = path.resolve(rpmbuild, "../..");
for (const [name, [options, text]] of Object.entries(runs)) {
  fs.writeFileSync(`${top}/hello.spec`, text);
  const command = `${rpmbuild} -D '_topdir ${top}' -D '_tmppath /var/tmp' -D '_buildhost builder' ${options} hello.spec 2>&1`;
  const { stdout } = spawnSync("sh", ["-c", command], { cwd: top, encoding: "utf8", env: { PATH: "/usr/bin:/bin" } });
  fs.writeFileSync(path.join(output, `${name}.log`), stdout.replaceAll(`${prefix}/`, "/usr/"));
}
