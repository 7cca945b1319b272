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

interface Request {
  readonly remedy: SpecRemedy;
  readonly traces: SpecTraces;
  /** The directory or the URL that the logs are in. */
  readonly location: string | null;
  readonly packageName: string | undefined;
}

/** Fetches the spec for each failure that a change of the spec would mend, and makes the diff. */
export class Patches {
  readonly #services: Services;
  /** By chroot. A chroot that is built again fails at another line, or else in the same way. */
  readonly #lookups = new Map<string, { readonly line: Failure["line"]; readonly lookup: Lookup<Patch> }>();
  /** The screen works only on what is a new object, so a build or a row stays the same one until a lookup changes. */
  #made = { state: "", builds: new WeakMap<Build, Build>(), rows: new WeakMap<PackageRow, PackageRow>() };

  constructor(services: Services) {
    this.#services = services;
  }

  get isWorthWaitingFor(): boolean {
    return [...this.#lookups.values()].some(({ lookup }) => lookup.isWorthWaitingFor);
  }

  /** A project has thousands of failures, so only those that are watched in full cost a request, unless all are asked for. */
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
    if (state !== this.#made.state) this.#made = { state, builds: new WeakMap(), rows: new WeakMap() };
    const projects = snapshot.projects.map((project) => ({ ...project, rows: project.rows.map(this.#patchRow) }));
    const waiting = this.isWorthWaitingFor ? { isReady: false, isDone: false } : {};
    return { ...snapshot, ...waiting, builds: snapshot.builds.map(this.#patchBuild), projects };
  }

  stop(): void {
    for (const { lookup } of this.#lookups.values()) lookup.stop();
  }

  readonly #patchBuild = (build: Build): Build => {
    const { builds } = this.#made;
    const isConcerned = (): boolean => build.chroots.some(({ key }) => this.#lookups.has(key));
    if (!builds.has(build)) builds.set(build, isConcerned() ? withPatches(build, this.#patchOf) : build);
    return builds.get(build) ?? build;
  };

  readonly #patchRow = (row: PackageRow): PackageRow => {
    const { rows } = this.#made;
    const cellOf = (cell: ChrootInBuild): ChrootInBuild => {
      const build = this.#patchBuild(cell.build);
      return { build, chroot: build.chroots.find(({ key }) => key === cell.chroot.key) ?? cell.chroot };
    };
    const isConcerned = (): boolean => row.cells.some(({ chroot }) => this.#lookups.has(chroot.key));
    if (!rows.has(row)) rows.set(row, isConcerned() ? { ...row, cells: row.cells.map(cellOf) } : row);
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

  async #make(request: Request, signal: AbortSignal): Promise<Patch> {
    // Most runs have no use for the library that writes diffs.
    const { isSpecOf, patchFor } = await import("../../spec/patch.ts");
    const spec = await this.#find(request, (file) => isSpecOf(file, request.traces), signal);
    return spec
      ? patchFor(spec, request.remedy, request.traces)
      : { diff: null, reason: "the build's spec was not found. Name it with --spec" };
  }

  async #find(
    { location, traces, packageName }: Request,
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

/** A log at some URL has no results directory around it, and a pipe has no place at all. */
function directoryOf(log: string): string | null {
  return log === "-" || webUrl(log) ? null : dirname(log);
}
