import { createHash } from "node:crypto";
import { Fault } from "../net/fault.ts";
import { type CoprApi, parseReply } from "./api.ts";
import { type ApiMonitorRow, monitorRowSchema } from "./schemas.ts";
import { type ProjectTarget, projectOf } from "./targets.ts";

/** The limits on a table's size are several times what a rebuild of all of Fedora needs. */
export const maxPackages = 100_000;
const maxCells = 500_000;

/** One chroot of one build, with the little that a project's table knows of it. */
export interface Cell {
  readonly chroot: string;
  /** Copr's own word for the chroot's state. */
  readonly word: string;
  readonly buildId: number;
  readonly version: string | null;
  /** The logs' directory as the API gave it; `null` where there are no logs, or the table was fetched without URLs. */
  readonly resultsUrl: string | null;
}

export interface TableRow {
  /** The package's name, or `undefined` in the row of a nameless build, which only the list of builds tells of. */
  readonly package: string | undefined;
  readonly cells: readonly Cell[];
}

/** The latest build of each package in each chroot. Each row is filed under a hash of the text that it came from. */
export type Table = ReadonlyMap<string, TableRow>;

export interface TableQuery {
  readonly target: ProjectTarget;
  /** Whether to ask for the URLs of the logs, which double the size of the reply. */
  readonly withUrls: boolean;
  /** The previous table. Rows that have not changed are taken from it, and so stay the same objects. */
  readonly known: Table;
}

export async function fetchTable(api: CoprApi, { target, withUrls, known }: TableQuery): Promise<Table> {
  const table = new Map<string, TableRow>();
  let cellCount = 0;
  const query = {
    ownername: target.owner,
    projectname: projectOf(target),
    project_dirname: target.directory.includes(":") ? target.directory : undefined,
    "additional_fields[]": withUrls ? "url_backend_log" : undefined,
  };
  await api.readList("monitor", query, "packages", (json) => {
    const hash = createHash("sha1").update(json).digest("base64");
    const row = known.get(hash) ?? rowOf(parseReply(json.toString(), monitorRowSchema));
    if (target.package === undefined || row.package === target.package) table.set(hash, row);
    cellCount += row.cells.length;
    if (table.size > maxPackages || cellCount > maxCells) throw tooLarge();
  });
  return table;
}

function rowOf({ name, chroots }: ApiMonitorRow): TableRow {
  const cells = Object.entries(chroots).map(([chroot, cell]): Cell => {
    const resultsUrl = cell.url_backend_log?.slice(0, cell.url_backend_log.lastIndexOf("/") + 1) ?? null;
    return { chroot, word: cell.state, buildId: cell.build_id, version: cell.pkg_version, resultsUrl };
  });
  return { package: name, cells: cells.sort((a, b) => (a.chroot < b.chroot ? -1 : 1)) };
}

function tooLarge(): Fault {
  const [packages, cells] = [maxPackages, maxCells].map((limit) => limit.toLocaleString("en"));
  const cause = `its table is too large: the limit is ${packages} packages, or ${cells} chroots in all`;
  return new Fault(cause, "Watch its builds by their ids.", "lasting");
}
