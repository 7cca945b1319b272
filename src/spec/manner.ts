import type { Layout } from "../model/remedy.ts";
import type { Entry } from "./entries.ts";
import type { Manner } from "./new-entries.ts";
import type { Spec } from "./parse.ts";

/** Pairs a family of macros with a sign in a spec's text that proves that the family is defined. */
const macroSigns: readonly (readonly [macro: RegExp, sign: RegExp])[] = [
  [/^python3_/, /python3-devel|%\{?(?:python3_site|pyproject_|py3_)/],
  [/^perl_/, /perl-(?:macros|generators)|%\{?perl_vendor/],
  [/^_unitdir$/, /^BuildRequires:.*\bsystemd(?:-rpm-macros)?(?:\s|$)|%\{?systemd_/im],
];

export function mannerOf({ text, name, version }: Spec, entries: readonly Entry[], layout: Layout): Manner {
  const written = entries.map((entry) => entry.written).join("\n");
  const spellsName = name !== null && written.includes(`/${name}`) && !/%\{?name\b/.test(written);
  return {
    layout,
    name: spellsName ? null : name,
    version,
    hasBraces: written.includes("%{_") || !written.includes("%_"),
    isDefined: (macro) =>
      new RegExp(`%\\{?${macro}\\b`).test(text) ||
      macroSigns.some(([start, sign]) => start.test(macro) && sign.test(text)),
  };
}
