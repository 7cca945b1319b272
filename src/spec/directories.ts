// The macros by which a spec names directories.
import type { Layout } from "../model/remedy.ts";
import { expand, type Macros } from "./macros.ts";

/** The directory macros that every buildroot defines. */
function commonDirectories({ libdir, sbindir }: Layout): [string, string][] {
  return Object.entries({
    _bindir: "/usr/bin",
    _sbindir: sbindir,
    _libexecdir: "/usr/libexec",
    _includedir: "/usr/include",
    _libdir: libdir,
    _mandir: "/usr/share/man",
    _infodir: "/usr/share/info",
    _docdir: "/usr/share/doc",
    _datadir: "/usr/share",
    _prefix: "/usr",
    _sysconfdir: "/etc",
    _sharedstatedir: "/var/lib",
    _localstatedir: "/var",
  });
}

/**
 * The directory macros that come with a language or with systemd. A new line uses one only if it is sure to be defined.
 */
function optionalDirectories({ libdir }: Layout): [string, string][] {
  return Object.entries({
    python3_sitelib: "/usr/lib/python%{python3_version}/site-packages",
    python3_sitearch: `${libdir}/python%{python3_version}/site-packages`,
    perl_vendorlib: "/usr/share/perl5/vendor_perl",
    perl_vendorarch: `${libdir}/perl5/vendor_perl`,
    _unitdir: "/usr/lib/systemd/system",
    _userunitdir: "/usr/lib/systemd/user",
    _tmpfilesdir: "/usr/lib/tmpfiles.d",
    _sysusersdir: "/usr/lib/sysusers.d",
    _udevrulesdir: "/usr/lib/udev/rules.d",
    _metainfodir: "/usr/share/metainfo",
    _licensedir: "/usr/share/licenses",
    bash_completions_dir: "/usr/share/bash-completion/completions",
    zsh_completions_dir: "/usr/share/zsh/site-functions",
    fish_completions_dir: "/usr/share/fish/vendor_completions.d",
  });
}

/** Adds the directory macros to a spec's own macros, which take precedence. */
export function withDirectories(macros: Macros, layout: Layout): Macros {
  const others = Object.entries({
    _lib: layout.libdir.slice("/usr/".length),
    _usr: "/usr",
    _exec_prefix: "/usr",
    _datarootdir: "/usr/share",
    _defaultdocdir: "/usr/share/doc",
    _defaultlicensedir: "/usr/share/licenses",
    _pkgdocdir: "/usr/share/doc/%{name}",
  });
  return new Map([...commonDirectories(layout), ...optionalDirectories(layout), ...others, ...macros]);
}

/** Replaces the longest known prefix of a path with its macro. `isDefined` is asked about the optional macros. */
export function withMacro(path: string, layout: Layout, isDefined: (macro: string) => boolean): string {
  const candidates = [...commonDirectories(layout), ...optionalDirectories(layout).filter(([name]) => isDefined(name))];
  const python = new Map([["python3_version", /\/python(3\.\d+)\//.exec(path)?.[1] ?? null]]);
  const [best] = candidates
    .map(([name, value]) => ({ name, start: expand(value, python) }))
    .filter(({ start }) => `${path}/`.startsWith(`${start}/`))
    .sort((a, b) => b.start.length - a.start.length);
  return best ? `%{${best.name}}${path.slice(best.start.length)}` : path;
}
