import { readFileSync } from "node:fs";
import fc from "fast-check";
import { marked, type Token } from "marked";
import { expect, test } from "vitest";
import { code, codeBlock, link, prose, table } from "../../src/text/markdown.ts";
import { oneLine } from "../../src/text/sanitize.ts";
import { startCopr } from "../support/copr.ts";
import { expectRefusal, run } from "../support/fast.ts";
import { addFailed, addFinished, project } from "../support/projects.ts";
import { Results } from "../support/results.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

/** Every token of GitHub's Markdown, as a real parser reads it. */
function tokensOf(markdown: string): Token[] {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(markdown), (token) => void tokens.push(token));
  return tokens;
}

const typesOf = (markdown: string) => [...new Set(tokensOf(markdown).map(({ type }) => type))].sort();
const textsOf = (markdown: string, type: string) =>
  tokensOf(markdown).flatMap((token) =>
    token.type === type && !("tokens" in token && token.tokens) ? token.text : [],
  );

const pieces = "` `` ``` ~~~ \\ | * _ [ ] ( ) <b> ! # #12 @ @name :x: www.a.org http://a.org a@b.org &amp; word 1. , $";
const hostile = fc
  .array(fc.constantFrom(...pieces.split(" "), " ", " ", "\n"), { minLength: 1, maxLength: 12 })
  .map((parts) => `x${parts.join("")}`.replace(/^x(?=`)/, ""));

test("any text stays text in a span, a sentence, a block, a table and a link", () => {
  const holds = (text: string) => {
    expect(textsOf(`a ${code(text)} b`, "codespan")).toEqual([oneLine(text)]);
    expect(textsOf(codeBlock([text, "end"]), "code")).toEqual([`${text}\nend`]);
    expect(["codespan", "paragraph", "text"]).toEqual(expect.arrayContaining(typesOf(`Next: ${prose(text)}`)));
    expect(textsOf(prose(text), "text").join(" ")).not.toMatch(/[@#&$<]|:\w/);
    expect(typesOf(table(["a", "b"], [[code(text), "c"]]))).toEqual(["codespan", "table", "text"]);
    expect(textsOf(table(["a", "b"], [[code(text), "c"]]), "text")).toEqual(["a", "b", "c"]);
    expect(textsOf(link("here", `https://a.org/${text}`), "text")).toEqual(["here"]);
  };
  fc.assert(fc.property(hostile, holds), { seed: 11, numRuns: 400 });
});

test("a failure's report has what a bug report needs, and nothing of the log is live in it", async () => {
  const copr = await startCopr();
  const good = copr.addBuild().succeed();
  const cause = "a.c:1:2: error: ``` <img src=x> [here](https://evil.example) @admin #1 `x` undeclared";
  const build = addFailed(copr, "hello", `${cause}\n\`\`\`\nb.c:1:2: error: second`);
  const { stdout, code } = await run(["--format", "markdown", build.id], { copr });
  for (const part of ["hello 2.4.1-1", "fedora-43-x86_64", cause, "b.c:1:2: error: second", "regression"]) {
    expect(stdout).toContain(part);
  }
  const links = tokensOf(stdout).flatMap((token) => (token.type === "link" ? token.href : []));
  expect(links).toEqual(expect.arrayContaining([build.pageUrl, good.pageUrl, expect.stringContaining("builder-live")]));
  expect(links.filter((href) => !href.startsWith(copr.url))).toEqual([]);
  expect(typesOf(stdout)).not.toContain("html");
  expect(textsOf(stdout, "text").join(" ")).not.toMatch(/@|#1|evil/);
  expect([code, stdout.split("\n").at(-2)]).toEqual([4, "**✗ Verdict: failed** · 1 chroot: 1 failed"]);
});

test("a project's report has its causes, the shared ones first", async () => {
  const copr = await startCopr();
  addFinished(copr, 30, "good");
  for (const name of "abcdef") addFailed(copr, `lone-${name}`, `a.c:1:1: error: ‘${name}_thing’ undeclared | here`);
  for (const name of "ab") addFailed(copr, `z-${name}`, "a.c:1:10: fatal error: zlib.h: No such file or directory");
  const { stdout } = await run(["--format", "markdown", "--all", project], { copr });
  expect(stdout).toMatch(/2 packages: `missing zlib.h`.*`z-a`, `z-b`.*6 other causes.*8 failed, 30 succeeded\n$/s);
  expect(tokensOf(stdout).find(({ type }) => type === "table")).toMatchObject({ rows: { length: 6 } });
});

test.each(["plain", "json", "line"])("--summary appends the same report in %s format", async (format) => {
  const { path } = new Results().start().succeed();
  const file = scratchFile("summary.md", "# Earlier step\n");
  const { stdout: report } = await run(["--format", "markdown", path]);
  const { code, stdout } = await run(["--format", format, "--summary", file, path]);
  expect(report).toContain("hello-libs-2.4.1-1.fc43.x86_64.rpm");
  expect([code, readFileSync(file, "utf8").trimEnd()]).toEqual([0, `# Earlier step\n${report}`.trimEnd()]);
  expect(stdout).not.toContain("**");
});

test("--summary has the cause in line format too, which by itself reads no log", async () => {
  const [copr, file] = [await startCopr(), scratchFile("summary.md", "")];
  await run(["--format", "line", "--summary", file, addFailed(copr, "hello").id], { copr });
  expect(readFileSync(file, "utf8")).toContain("salutation");
});

test("a --summary that cannot be written is refused before the watch begins", async () => {
  const file = `${scratchDirectory()}/no/summary.md`;
  expectRefusal(await run(["--summary", file, new Results().start().path]), file, "no such file or directory");
});
