import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { run } from "../support/command.ts";

export const patchFixtures = join(import.meta.dirname, "../../fixtures/patches");

/** A directory with a spec and its sources, built by the real rpmbuild. */
export class Package {
  readonly specName: string;

  constructor(
    readonly directory: string,
    readonly options: readonly string[] = [],
  ) {
    this.specName = readdirSync(directory).find((name) => name.endsWith(".spec")) ?? "";
    copyFileSync(join(patchFixtures, "fedora.macros"), join(directory, ".rpmmacros"));
  }

  get spec(): string {
    return readFileSync(join(this.directory, this.specName), "utf8");
  }

  exec(command: string, args: readonly string[], input?: string, cwd = this.directory) {
    return spawnSync(command, args, {
      cwd,
      input,
      encoding: "utf8",
      env: { PATH: process.env.PATH, HOME: this.directory },
    });
  }

  /** Returns the log, and whether the build succeeded. */
  build(): { log: string; isGreen: boolean } {
    const sources = existsSync(join(this.directory, "built")) ? join(this.directory, "built") : this.directory;
    for (const name of readdirSync(sources).filter((each) => /-\d[\d.]*$/.test(each))) {
      this.exec("tar", ["czf", `${name}.tar.gz`, name], undefined, sources);
    }
    const defines = ["-D", `_topdir ${this.directory}/top`, "-D", `_sourcedir ${sources}`, ...this.options];
    const { stdout, status } = this.exec(
      "sh",
      ["-c", 'rpmbuild -bb --nodeps "$@" *.spec 2>&1', "sh", ...defines],
      undefined,
      sources,
    );
    writeFileSync(join(this.directory, "build.log"), stdout);
    return { log: stdout, isGreen: status === 0 };
  }

  /** Asks for the patch for the last build, and applies it. */
  async mend(): Promise<{ diff: string; stderr: string }> {
    const before = this.spec;
    const {
      stdout: diff,
      stderr,
      code,
    } = await run(["--format", "patch", "--spec", this.specName, "build.log"], { cwd: this.directory });
    expect([code, this.spec]).toEqual([4, before]);
    if (diff !== "") {
      expect(this.exec("patch", ["--binary", "--dry-run", "-p1"], diff).status).toBe(0);
      expect(this.exec("git", ["apply"], diff).status).toBe(0);
    }
    return { diff, stderr };
  }

  /** From each built package's name to its paths, each with its language after a space where it has one. */
  contents(): Record<string, string[]> {
    const files = readdirSync(join(this.directory, "top/RPMS"), { recursive: true, encoding: "utf8" }).filter((name) =>
      name.endsWith(".rpm"),
    );
    return Object.fromEntries(
      files.map((file) => {
        const format = "%{NAME}\n[%{FILENAMES} %{FILELANGS}\n]";
        const [name, ...paths] = this.exec("rpm", ["-qp", "--qf", format, `top/RPMS/${file}`])
          .stdout.trimEnd()
          .split("\n");
        return [name, paths.map((path) => path.trimEnd())];
      }),
    );
  }
}

export const changesIn = (diff: string, sign: "+" | "-") =>
  diff
    .split("\n")
    .slice(2)
    .filter((line) => line.startsWith(sign))
    .map((line) => line.slice(1).trimEnd());
