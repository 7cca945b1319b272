import { dirname } from "node:path";
import type { Failure, Patch } from "../../model/failure.ts";
import { withPatches } from "../../model/patches.ts";
import { changesSpec, type SpecRemedy, type SpecTraces } from "../../model/remedy.ts";
import {
  type Build,
  type Chroot,
  type ChrootInBuild,
  failedChroots,
  type PackageRow,
  type Snapshot,
} from "../../model/snapshot.ts";
import { webUrl } from "../../net/http.ts";
import type { SpecFile } from "../../spec/patch.ts";
import { Lookup, only } from "../lookup.ts";
import type { Services } from "../services.ts";
import { localSpecs, readSpec, remoteSpec } from "./find.ts";

interface PatchRequest {
  readonly remedy: SpecRemedy;
  readonly traces: SpecTraces;
  /** The directory or the URL that the logs are in. */
  readonly location: string | null;
  readonly packageName: string | undefined;
}

/** Fetches the spec for each failure that a change of the spec would mend, and makes the diff. */
export class Patches {
  readonly #services: Services;
  /** The lookups by chroot key. A chroot that is built again either fails at another line, or needs the same patch. */
  readonly #lookups = new Map<string, { readonly line: Failure["line"]; readonly lookup: Lookup<Patch> }>();
  /** The screen reworks only new objects, so a patched build or row is reused until a lookup changes. */
  #patched = { state: "", builds: new WeakMap<Build, Build>(), rows: new WeakMap<PackageRow, PackageRow>() };

  constructor(services: Services) {
    this.#services = services;
  }

  get isWorthWaitingFor(): boolean {
    return [...this.#lookups.values()].some(({ lookup }) => lookup.isWorthWaitingFor);
  }

  /**
   * Starts the lookups. A project can have thousands of failures, so unless all patches are asked for, only the
   * failures that are watched in full cost a request.
   */
  review({ builds, projects }: Snapshot, watchedKeys: ReadonlySet<string>): void {
    const { patches, patience } = this.#services.policy;
    if (patches === "none" || (patches === "watched" && watchedKeys.size === 0)) return;
    const opened = projects.flatMap(({ rows }) =>
      rows.flatMap(({ cells }) => cells.filter(({ chroot }) => watchedKeys.has(chroot.key))),
    );
    for (const { build, chroot } of [...failedChroots(builds), ...opened]) {
      const { key, failure, isSettled } = chroot;
      const { remedy, specTraces: traces, line = null } = failure?.status === "explained" ? failure : {};
      if (!isSettled || !changesSpec(remedy) || !traces || !(patches === "all" || watchedKeys.has(key))) continue;
      const known = this.#lookups.get(key);
      const lookup =
        known?.line === line
          ? known.lookup
          : new Lookup<Patch>(this.#services, patches === "all" ? Infinity : patience.lookupMs);
      this.#lookups.set(key, { line, lookup });
      const request = {
        remedy,
        traces,
        location: chroot.resultsUrl ?? chroot.location ?? directoryOf(failure?.log ?? "-"),
        packageName: build.identity.package,
      };
      lookup.pursue((signal) => only(this.#make(request, signal)));
    }
  }

  addTo(snapshot: Snapshot): Snapshot {
    if (this.#lookups.size === 0) return snapshot;
    const state = [...this.#lookups.values()]
      .map(({ line, lookup }) => `${line} ${lookup.isWorthWaitingFor} ${!lookup.value}`)
      .join();
    if (state !== this.#patched.state) this.#patched = { state, builds: new WeakMap(), rows: new WeakMap() };
    const projects = snapshot.projects.map((project) => ({ ...project, rows: project.rows.map(this.#patchRow) }));
    const waiting = this.isWorthWaitingFor ? { isReady: false, isDone: false } : {};
    return { ...snapshot, ...waiting, builds: snapshot.builds.map(this.#patchBuild), projects };
  }

  stop(): void {
    for (const { lookup } of this.#lookups.values()) lookup.stop();
  }

  readonly #patchBuild = (build: Build): Build => {
    const { builds } = this.#patched;
    const hasLookup = (): boolean => build.chroots.some(({ key }) => this.#lookups.has(key));
    if (!builds.has(build)) builds.set(build, hasLookup() ? withPatches(build, this.#patchOf) : build);
    return builds.get(build) ?? build;
  };

  readonly #patchRow = (row: PackageRow): PackageRow => {
    const { rows } = this.#patched;
    const cellOf = (cell: ChrootInBuild): ChrootInBuild => {
      const build = this.#patchBuild(cell.build);
      return { build, chroot: build.chroots.find(({ key }) => key === cell.chroot.key) ?? cell.chroot };
    };
    const hasLookup = (): boolean => row.cells.some(({ chroot }) => this.#lookups.has(chroot.key));
    if (!rows.has(row)) rows.set(row, hasLookup() ? { ...row, cells: row.cells.map(cellOf) } : row);
    return rows.get(row) ?? row;
  };

  readonly #patchOf = ({ key, failure }: Chroot): Patch | "awaited" | undefined => {
    const { line, lookup } = this.#lookups.get(key) ?? {};
    if (!lookup || line !== failure?.line) return undefined;
    if (lookup.isWorthWaitingFor) return "awaited";
    return (
      lookup.value ?? { diff: null, reason: `the spec could not be fetched: ${lookup.fault?.message ?? "no answer"}` }
    );
  };

  async #make(request: PatchRequest, signal: AbortSignal): Promise<Patch> {
    // This module loads late, because most runs have no use for the library that writes diffs.
    const { isSpecOf, patchFor } = await import("../../spec/patch.ts");
    const spec = await this.#find(request, (file) => isSpecOf(file, request.traces), signal);
    return spec
      ? patchFor(spec, request.remedy, request.traces)
      : { diff: null, reason: "the build's spec was not found. Name it with --spec" };
  }

  async #find(
    { location, traces, packageName }: PatchRequest,
    isOwn: (file: SpecFile) => boolean,
    signal: AbortSignal,
  ): Promise<SpecFile | null> {
    const { http, policy } = this.#services;
    if (policy.specPath !== undefined) return readSpec(policy.specPath).catch(() => null);
    const url = webUrl(location?.replace(/\/?$/, "/") ?? "");
    if (url === null) return (await localSpecs([...(location ? [location] : []), "."])).find(isOwn) ?? null;
    const name = traces.fileName ?? `${traces.name ?? packageName}.spec`;
    return remoteSpec(url, name, http, signal);
  }
}

/** The directory of a local log. A lone log at a URL has no results directory, and a pipe has no place at all. */
function directoryOf(log: string): string | null {
  return log === "-" || webUrl(log) ? null : dirname(log);
}
