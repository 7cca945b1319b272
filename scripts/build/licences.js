import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** These declare MIT but publish no text. Each is given that of a bundled package with the same copyright holder. */
const lenders = { "proxy-agent-negotiate": "http-proxy-agent", "yoga-layout": "react" };

/** The npm packages that hold these source files, each with its licence. Throws if one has none. */
export function bundledPackages(sources, root) {
  const directories = new Set(sources.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const packages = [...directories].map((directory) => readPackage(join(root, directory)));
  return packages
    .map((bundled) => withText(bundled, packages))
    .sort((a, b) => `${a.name} ${a.version}`.localeCompare(`${b.name} ${b.version}`, "en"));
}

/** One package a line, for the RPM's `Provides` and for anyone who audits the bundle. */
export function formatPackageList(packages) {
  return packages.map(({ name, version, license }) => `${name} ${version} ${license}\n`).join("");
}

export function formatLicences(packages) {
  const rule = "=".repeat(80);
  const sections = packages.map(({ name, version, license, text }) =>
    [rule, `${name} ${version} (${license})`, rule, "", text].join("\n"),
  );
  return `${["copr-watch bundles the following packages.", ...sections].join("\n\n")}\n`;
}

function readPackage(directory) {
  const read = (file) => readFileSync(join(directory, file), "utf8").replaceAll("\r\n", "\n").trim();
  const { name, version, license } = JSON.parse(read("package.json"));
  const files = readdirSync(directory).filter((file) => /^(?:licen[cs]e|copying|notice)/i.test(file));
  return { name, version, license, text: files.sort().map(read).join("\n\n") };
}

function withText(bundled, packages) {
  const { name, license, text } = bundled;
  if (typeof license !== "string") throw new Error(`${name} declares no licence, so it cannot be bundled.`);
  if (text) return bundled;
  const lender = packages.find((other) => other.name === lenders[name] && other.license === license);
  if (!lender?.text) throw new Error(`${name} has no licence file. Drop it, or see scripts/build/licences.js.`);
  const note = `This package publishes no licence file. The text is that of ${lender.name}, by the same authors.`;
  return { ...bundled, text: `${note}\n\n${lender.text}` };
}
