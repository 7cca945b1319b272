// Finds the spec file that a failed build was made from.
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Http } from "../../net/http.ts";
import type { SpecFile } from "../../spec/patch.ts";

/** The limit on a spec's size. The largest spec in Fedora, TeX Live's, is about half as large. */
const maxSpecBytes = 20_000_000;
const maxSpecsInDirectory = 50;

/** Reads a spec from disk, and throws Node's own error for a file that cannot be read. */
export async function readSpec(path: string): Promise<SpecFile> {
  if ((await stat(path)).size > maxSpecBytes)
    throw Object.assign(new Error("it is too large for a spec"), { code: "ETOOLARGE" });
  return { name: basename(path), text: await readFile(path, "utf8") };
}

/** The paths of the `.spec` files in a directory; none where it cannot be listed. */
export async function specsIn(directory: string): Promise<string[]> {
  const names = await readdir(directory).catch(() => []);
  return names
    .filter((name) => /^[^.].*\.spec$/.test(name))
    .slice(0, maxSpecsInDirectory)
    .map((name) => join(directory, name));
}

export async function localSpecs(directories: readonly string[]): Promise<SpecFile[]> {
  const paths = (await Promise.all(directories.map(specsIn))).flat();
  return (await Promise.all(paths.map((path) => readSpec(path).catch(() => [])))).flat();
}

/** Copr copies the spec into the results directory, under the name that the packager gave it. */
export async function remoteSpec(
  directory: URL,
  name: string,
  http: Http,
  signal: AbortSignal,
): Promise<SpecFile | null> {
  const reply = await http.get(new URL(encodeURIComponent(name), directory), {
    signal,
    bulk: false,
    priority: () => "urgent",
    headers: () => ({}),
  });
  try {
    const chunks: Buffer[] = [];
    let size = 0;
    if (reply.status !== 200) return null;
    for await (const chunk of reply.body) {
      size += chunk.length;
      if (size > maxSpecBytes) return null;
      chunks.push(chunk);
    }
    return { name, text: Buffer.concat(chunks).toString() };
  } finally {
    reply.close();
  }
}
