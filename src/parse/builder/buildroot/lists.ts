// The forms in which mock, dnf, yum and the Open Build Service list the packages of a buildroot.

export interface PackageChange {
  readonly name: string;
  /** The installed version, or `null` for a package that is removed. */
  readonly version: string | null;
}

/** What one line of a list says. `rest` reads the next line, and is `null` where the list is over. */
export interface ListStep {
  readonly changes: readonly PackageChange[];
  readonly rest: ListReader | null;
}

export type ListReader = (text: string) => ListStep;

export interface PackageList {
  /** The list's first line, and enough of its other lines to list `frob` 1.2-3. */
  readonly sample: string;
  /** A literal part of the list's first line. */
  readonly needle: readonly string[];
  readonly pattern: RegExp;
  /** Reads the list's first line. */
  readonly read: ListReader;
  /** Only mock prints this list, so it also counts in the output that a source task quotes. */
  readonly isMockOnly?: true;
}

const name = String.raw`(?<name>\w[\w.+-]{0,199})`;
const version = String.raw`(?<version>(?:\d{1,10}:)?[\w.+~^]{1,100}-[\w.+~^]{1,100})`;
const arch = String.raw`(?:noarch|x86_64\w*|i[3-6]86|aarch64|arm\w+|ppc\w*|s390x?|riscv64|loongarch64|mips\w*)`;

/** Matches `frob-1:1.2-3.x86_64`. */
const fullName = new RegExp(`^${name}-${version}\\.${arch}$`);
/** Matches yum's `frob.x86_64 1:1.2-3`. */
const yumName = new RegExp(`^${name}\\.${arch} ${version}$`);
const tableRow = new RegExp(`(?:^| )${name} ${arch} ${version}(?: |$)`);
const replacedRow = new RegExp(`^replacing ${name}[ .]${arch} `);
const serviceRow = new RegExp(`^\\[\\d+/\\d+\\] (?:installing|preinstalled|cumulate|keeping) ${name}-${version}$`);

/** How many unrelated lines a list survives: stdout and stderr race, and mock's own lines can come between. */
const maxStrayLines = 8;

export const packageLists: readonly PackageList[] = [
  {
    sample: "INFO: Installed packages:\nINFO: frob-1.2-3.x86_64",
    needle: ["Installed packages:"],
    pattern: /^(?:INFO: )?Installed packages:$/,
    read: () => continueWith(mockList(maxStrayLines)),
    isMockOnly: true,
  },
  {
    sample: "Package  Arch   Version  Repository  Size\nInstalling:\n frob    x86_64 0:1.2-3  fedora   1.0 MiB",
    needle: ["  Repo", " Repository"],
    pattern: /^ *(?:Package +)?Arch(?:itecture)? +Version +Repo(?:sitory)?(?: +Size)?$/,
    read: () => continueWith(table({ action: "skip", carried: [], lastName: null, strayCount: 0 })),
  },
  {
    sample: "Installed:\n  frob-1.2-3.x86_64",
    needle: ["Installed:", "graded:", "Updated:"],
    pattern: /^(?:Dependency )?(?:Installed|Upgraded|Downgraded|Updated):$/,
    read: () => continueWith(installedBlock),
  },
  {
    sample: "[7/146] cumulate frob-1.2-3",
    needle: ["] installing ", "] preinstalled ", "] cumulate ", "] keeping "],
    pattern: serviceRow,
    read: (text) => ({ changes: installedBy(serviceRow, text), rest: null }),
  },
];

const endOfList: ListStep = { changes: [], rest: null };

function continueWith(rest: ListReader, changes: readonly PackageChange[] = []): ListStep {
  return { changes, rest };
}

/** Reads the package that a pattern captures. The `0:` that dnf5 and yum write for a missing epoch is dropped. */
function installedBy(pattern: RegExp, text: string): PackageChange[] {
  const found = pattern.exec(text)?.groups;
  return found?.name && found.version ? [{ name: found.name, version: found.version.replace(/^0:/, "") }] : [];
}

// INFO: Installed packages:
// DEBUG: Executing command: /bin/rpm -qa …      <- before mock 1.3
// INFO: bash-5.3.0-2.fc43.x86_64
// gpg-pubkey-31645531-66b6dccf                  <- a key, and no package
function mockList(strayLinesLeft: number): ListReader {
  return (text) => {
    const changes = installedBy(fullName, text.replace(/^INFO: /, ""));
    if (changes.length > 0 || text.startsWith("gpg-pubkey-")) return continueWith(mockList(0), changes);
    return strayLinesLeft > 0 ? continueWith(mockList(strayLinesLeft - 1)) : endOfList;
  };
}

// Installed:
//   bash-5.2.26-6.el10.x86_64      zlib-ng-2.2.3-1.el10.x86_64
//   byacc.x86_64 0:1.9-3.el7       flex.x86_64 0:2.5.37-3.el7
function installedBlock(text: string): ListStep {
  if (!text.startsWith(" ")) return endOfList;
  const changes = (text.match(/\S+(?: \d+:\S+)?/g) ?? []).flatMap((entry) =>
    installedBy(entry.includes(" ") ? yumName : fullName, entry),
  );
  return continueWith(installedBlock, changes);
}

interface Table {
  /** What the table's current section does with the packages in its rows. */
  readonly action: "install" | "remove" | "skip";
  /** The last words since the previous row, which may be the start of a wrapped row. */
  readonly carried: readonly string[];
  readonly lastName: string | null;
  readonly strayCount: number;
}

// Upgrading:
//  fmt                 x86_64 11.0.2-2.fc41  fedora  264.1 KiB
//    replacing fmt     x86_64 10.2.1-4.fc40  fedora  371.4 KiB
//  python3-sphinxcontrib-serializinghtml
//                      noarch 1.1.5-3.el9    crb      43 k            <- dnf4 and yum wrap a long row
// Skipping packages with conflicts:                                   <- its rows are not installed
function table(state: Table): ListReader {
  return (text) => {
    if (text.startsWith("Transaction Summary") || state.strayCount > maxStrayLines) return endOfList;
    const action = actionOf(text);
    if (action !== null) return continueWith(table({ ...state, action, carried: [], strayCount: 0 }));
    const words = text.trim().split(/\s+/);
    if (words[0] === "replacing") {
      const replaced = replacedRow.exec(words.join(" "))?.groups?.name;
      const isGone = replaced !== undefined && replaced !== state.lastName && state.action === "install";
      return continueWith(table(state), isGone ? [{ name: replaced, version: null }] : []);
    }
    const all = [...state.carried, ...words];
    const [row] = installedBy(tableRow, all.slice(0, 5).join(" "));
    if (row === undefined)
      return continueWith(table({ ...state, carried: all.slice(-2), strayCount: state.strayCount + 1 }));
    const changes = { install: [row], remove: [{ ...row, version: null }], skip: [] }[state.action];
    return continueWith(table({ ...state, carried: [], lastName: row.name, strayCount: 0 }), changes);
  };
}

function actionOf(heading: string): Table["action"] | null {
  if (!heading.endsWith(":")) return null;
  if (/^(?:Installing|Reinstalling|Upgrading|Updating|Downgrading)\b/.test(heading)) return "install";
  if (heading.startsWith("Removing")) return "remove";
  return heading.startsWith("Skip") ? "skip" : null;
}
