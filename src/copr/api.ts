import * as z from "zod/mini";
import type { Submission } from "../model/rebuild/resubmission.ts";
import type { Published } from "../model/snapshot.ts";
import { Fault, htmlInsteadOf, StatusFault, tryLater } from "../net/fault.ts";
import type { Http } from "../net/http.ts";
import type { Reply } from "../net/reply.ts";
import { parseJson } from "../text/json.ts";
import { JsonItems } from "../text/json-items.ts";
import { type ArchRules, archRulesSchema } from "./arch-rules.ts";
import { NotFound } from "./not-found.ts";
import {
  type ApiBuild,
  type ApiChroot,
  type ApiSource,
  buildListSchema,
  buildSchema,
  builtPackagesSchema,
  chrootListSchema,
  errorSchema,
  packitJobSchema,
  projectListSchema,
  projectSchema,
  sourceSchema,
  submissionSchema,
} from "./schemas.ts";

/** The limit on a reply that is read whole, and on one item of a list. A build with 200 chroots takes about 40 kB. */
const maxReplyBytes = 8 * 1024 * 1024;

const searchPageSize = 100;
const maxSearchPages = 10;

type Query = Readonly<Record<string, string | number | undefined>>;

export interface BuildQuery {
  readonly owner: string;
  readonly project: string;
  readonly package?: string;
  readonly limit: number;
  readonly offset?: number;
}

/** Copr's API v3. Every route used here is public, so no token is ever sent. */
export class CoprApi {
  readonly instance: URL;
  readonly #http: Http;
  readonly #signal: AbortSignal;

  constructor(instance: URL, http: Http, signal: AbortSignal) {
    this.instance = instance;
    this.#http = http;
    this.#signal = signal;
  }

  /** The current time by the clock of Copr's frontend. */
  now(): number {
    return this.#http.serverNow(this.instance);
  }

  build(id: number): Promise<ApiBuild> {
    return this.#get(`build/${id}`, {}, buildSchema);
  }

  /** Lists a build's chroots. For a build that does not exist, Copr answers with an empty list and not with a 404. */
  async chroots(id: number): Promise<ApiChroot[]> {
    return (await this.#get("build-chroot/list", { build_id: id }, chrootListSchema)).items;
  }

  /** Returns `null` while the source stage has no directory, which Copr answers with a 500. See `source-stage.ts`. */
  async source(id: number): Promise<ApiSource | null> {
    try {
      return await this.#get(`build/source-chroot/${id}`, {}, sourceSchema);
    } catch (error) {
      if (error instanceof StatusFault && error.status === 500) return null;
      throw error;
    }
  }

  /** What a build has published in these chroots. The answer comes from Copr's database, so it outlives the logs. */
  async published({ id, ownername, projectname }: ApiBuild, chroots: readonly string[]): Promise<Published> {
    const built = await this.#get(`build/built-packages/${id}`, {}, builtPackagesSchema);
    const project = await this.#get("project", { ownername, projectname }, projectSchema);
    const packages = Object.entries(built).flatMap(([name, { packages }]) => (chroots.includes(name) ? packages : []));
    return { packages, hasManualRepository: project.devel_mode };
  }

  /** The names of the binary packages that a build has made in any chroot. */
  async builtPackages(id: number): Promise<string[]> {
    const built = await this.#get(`build/built-packages/${id}`, {}, builtPackagesSchema);
    const binaries = Object.values(built).flatMap(({ packages }) =>
      packages.filter(({ arch }) => !arch.endsWith("src")),
    );
    return [...new Set(binaries.map(({ name }) => name))];
  }

  async submission(id: number): Promise<Omit<Submission, "configPath">> {
    const config = await this.#get(`build/source-build-config/${id}`, {}, submissionSchema);
    const source = Object.fromEntries(
      Object.entries(config.source_dict).flatMap(([key, value]) => (value ? [[key, value]] : [])),
    );
    return {
      sourceType: config.source_type,
      source,
      timeoutSeconds: config.timeout,
      isBackground: config.is_background,
    };
  }

  /** Fetches the spec's architecture tags. `sourceUrl` is the results directory of a source stage. */
  async archRules(sourceUrl: string): Promise<ArchRules> {
    return parseReply(await readText(await this.#fetch(new URL("results.json", sourceUrl))), archRulesSchema);
  }

  /** Lists the builds in all of a project's directories, newest first. */
  async builds({ owner, project, package: packagename, limit, offset }: BuildQuery): Promise<ApiBuild[]> {
    const query = {
      ownername: owner,
      projectname: project,
      packagename,
      limit,
      offset,
      order: "id",
      order_type: "DESC",
    };
    return (await this.#get("build/list", query, buildListSchema)).items;
  }

  /** The names of an owner's projects, newest first. An unknown user has none. */
  async projects(ownername: string, limit: number): Promise<string[]> {
    if (ownername === "") throw new Error("An empty owner would list every project of the instance");
    const query = { ownername, limit, order: "id", order_type: "DESC" };
    return (await this.#get("project/list", query, projectListSchema)).items.map(({ name }) => name);
  }

  /** The names of the owner's projects that contain this text, in upper or lower case, newest first. */
  async searchProjects(owner: string, text: string): Promise<string[]> {
    const names = new Set<string>();
    for (let page = 0; page < maxSearchPages; page++) {
      const query = { query: `${owner}/${text}`, limit: searchPageSize, offset: page * searchPageSize || undefined };
      const { items } = await this.#get("project/search", query, projectListSchema);
      // Copr matches a part of the owner's name too.
      for (const { name, ownername } of items) if (ownername === owner) names.add(name);
      if (items.length < searchPageSize) break;
    }
    return [...names];
  }

  /** Asks Packit's own API for the Copr build behind a job. The id is `null` until Packit has submitted the build. */
  async packitJob(apiUrl: URL): Promise<{ id: number | null; pageUrl: string }> {
    const job = parseReply(await readText(await this.#fetch(apiUrl)), packitJobSchema);
    const id = String(job.build_id ?? job.copr_build_id);
    return { id: /^\d{1,15}$/.test(id) ? Number(id) : null, pageUrl: job.web_url ?? job.copr_web_url ?? "" };
  }

  /** Streams the items of a reply `{key: [{…}, …]}` that may be too large to hold. A reply cut short is a fault. */
  async readList(route: string, query: Query, key: string, onItem: (json: Buffer) => void): Promise<void> {
    const reply = await this.#request(route, query);
    const items = new JsonItems(onItem);
    let sinceItem = 0;
    await readBody(reply, (bytes) => {
      sinceItem = items.push(bytes) > 0 ? 0 : sinceItem + bytes.length;
      if (sinceItem > maxReplyBytes) throw tooLarge();
    });
    // The server sends the status before it reads its database, so an error there shows only as a cut reply.
    if (items.isCut) throw new Fault("the reply was cut short", tryLater, "passing");
    parseReply(items.frame, z.object({ [key]: z.array(z.literal(0)) }));
  }

  async #get<Value>(route: string, query: Query, schema: z.ZodMiniType<Value>): Promise<Value> {
    return parseReply(await readText(await this.#request(route, query)), schema);
  }

  #request(route: string, query: Query): Promise<Reply> {
    const url = new URL(`api_3/${route}`, this.instance);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    return this.#fetch(url);
  }

  async #fetch(url: URL): Promise<Reply> {
    const reply = await this.#http.get(url, {
      signal: this.#signal,
      priority: () => "api",
      bulk: false,
      headers: () => ({ accept: "application/json" }),
    });
    if (reply.status === 200) return reply;
    const json = parseJson(await readText(reply));
    if (reply.status !== 404) throw new StatusFault(reply.status);
    const message = errorSchema.safeParse(json).data?.error.slice(0, 200).replace(/\.$/, "");
    const cause = message ?? "there is no Copr API (HTTP 404)";
    throw new NotFound(cause, "Check the spelling and the instance (--copr-url).", "lasting");
  }
}

export function parseReply<Value>(body: string, schema: z.ZodMiniType<Value>): Value {
  if (body.trimStart().startsWith("<")) throw htmlInsteadOf("JSON");
  const parsed = schema.safeParse(parseJson(body));
  if (parsed.success) return parsed.data;
  throw new Fault("the reply is not the JSON of Copr's API", "Check --copr-url.", "doubtful");
}

async function readText(reply: Reply): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  await readBody(reply, (bytes) => {
    size += bytes.length;
    if (size > maxReplyBytes) throw tooLarge();
    chunks.push(bytes);
  });
  return Buffer.concat(chunks).toString();
}

async function readBody(reply: Reply, onBytes: (bytes: Buffer) => void): Promise<void> {
  try {
    for await (const bytes of reply.body) onBytes(bytes);
  } finally {
    reply.close();
  }
}

function tooLarge(): Fault {
  return new Fault(`the API reply is larger than ${maxReplyBytes / 2 ** 20} MiB`, "Check --copr-url.", "lasting");
}
