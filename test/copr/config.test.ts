import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { configuredInstance } from "../../src/copr/config.ts";
import { testWith } from "../support/programs.ts";
import { scratchDirectory, scratchFile } from "../support/scratch.ts";

const site = "https://copr.example.org/";
const fedora = "https://copr.fedorainfracloud.org/";
const token = "token = s3cret";

const read = (text: string) => configuredInstance(scratchFile("copr", text));

const readable = [
  [`[copr-cli]\n${token}\ncopr_url = ${site}\n# expiration date: 2030-01-01\n`, site],
  [`[copr-cli]\nCOPR_URL = ${site}`, site],
  [`[DEFAULT]\ncopr_url = ${site}\n[copr-cli]\n${token}`, site],
  [`[copr-cli]\ncopr_url = ${site}\n[DEFAULT]\ncopr_url = ${site}default/`, site],
  [`[staging]\ncopr_url = ${site}staging/\n[copr-cli]\ncopr_url = ${site}`, site],
  [`[copr-cli]\n  ${token}\n  copr_url = ${site}`, site],
  [`[copr-cli] # note\ncopr_url = ${site}`, site],
  [`[copr-cli]\ncopr_url: ${site}`, site],
  [`[copr-cli]\r\ncopr_url=${site}\r\n`, site],
  [`[copr-cli]\ncopr_url =\n  ${site}`, site],
  [`[copr-cli]\ncopr_url = ${site}a%%20b/`, `${site}a%20b/`],
  [`[copr-cli]\ntoken = a#b;c\ncopr_url = ${site}a;b/`, `${site}a;b/`],
] as const;

test.each(readable)("%j gives %s", (text, url) => {
  expect(String(read(text))).toBe(url);
});

test("a byte order mark, which copr-cli refuses, hides no URL", () => {
  expect(String(read(`\ufeff[copr-cli]\ncopr_url = ${site}`))).toBe(site);
});

test.each(["", `[copr-cli]\n${token}`, `[copr-cli]\n# copr_url = ${site}`])("%j means Fedora's Copr", (text) => {
  expect(String(read(text))).toBe(fedora);
});

test.each([
  `copr_url = ${site}`,
  `[copr]\ncopr_url = ${site}`,
  Buffer.from(`[copr-cli]\ncopr_url = ${site}`, "utf16le").toString(),
  `[copr-cli]\ncopr_url ${site}`,
  `[copr-cli]\n${token}\n  copr_url = ${site}`,
  `[copr-cli]\ncopr_url = ${site}\n  ${token}`,
  `[copr-cli]\ncopr_url = ${site}\ncopr_url = ${site}other/`,
  `[copr-cli]\ncopr_url = ${site} # note`,
  `[copr-cli]\ncopr_url = ${site}a%20b`,
  `[copr-cli]\ncopr_url = %(copr_url)s`,
  "[copr-cli]\nhost = copr.example.org\ncopr_url = https://%(host)s/",
  `[copr-cli]\n${token}\ncopr_url = ${site}%(token)s`,
  "[copr-cli]\ncopr_url = copr.example.org",
  "[copr-cli]\ncopr_url =",
])("%j is an error that does not quote the token", (text) => {
  const problem = read(text);
  expect(problem).toMatchObject({ message: expect.stringContaining("copr_url") });
  expect(JSON.stringify(problem)).not.toContain("s3cret");
});

test("only the default file may be missing, and neither may be unreadable", () => {
  const home = scratchDirectory();
  vi.stubEnv("HOME", home);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(String(configuredInstance(undefined))).toBe(fedora);
  expect(configuredInstance("~/other")).toMatchObject({
    file: "~/other",
    message: expect.stringMatching(/no such file/),
  });

  scratchFile("other", `[copr-cli]\ncopr_url = ${site}`, home);
  expect(String(configuredInstance("~/other"))).toBe(site);

  scratchFile(".config/copr/inside", "", home);
  expect(configuredInstance(undefined)).toMatchObject({
    file: "~/.config/copr",
    message: expect.stringMatching(/directory/),
  });
});

/** For each file, what copr-cli's reading gives: the URL, or null where it has none or refuses the file. */
const python = `
import configparser, json, sys
def read(path):
    parser = configparser.ConfigParser()
    try:
        parser.read(path)
        return parser["copr-cli"]["copr_url"].strip()
    except (configparser.Error, KeyError):
        return None
print(json.dumps([read(path) for path in sys.argv[1:]]))
`;

testWith("python3")("whatever URL Python's configparser finds is the one found here", () => {
  const line = fc.tuple(
    fc.constantFrom("", "", "", " ", "\t\t"),
    fc.constantFrom(
      ...["[DEFAULT]", "[other] ; note", "", "# copr_url = x", "; note", token, "part = a", "PART: b%%"],
      ...[`copr_url = ${site}`, `Copr_Url:${site}part/`, "copr_url =", `${site}alone/`],
    ),
    fc.constantFrom("\n", "\r\n", "\r"),
  );
  const made = fc.sample(fc.array(line, { maxLength: 6 }), { seed: 9, numRuns: 1200 });
  const texts = [...readable.map(([text]) => text), ...made.map((lines) => `[copr-cli]\n${lines.flat().join("")}`)];
  const directory = scratchDirectory();
  const paths = texts.map((text, index) => scratchFile(String(index), text, directory));
  const found: (string | null)[] = JSON.parse(execFileSync("python3", ["-c", python, ...paths], { encoding: "utf8" }));

  expect(found.slice(0, readable.length)).toEqual(readable.map(([, url]) => url));
  const urls = [...found.entries()].filter(([, url]) => /^https:\S+$/.test(url ?? ""));
  expect(urls.length).toBeGreaterThan(80);
  for (const [index, url] of urls) expect(String(configuredInstance(paths[index])), texts[index]).toBe(url);
});
