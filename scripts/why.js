// Tells why a line was chosen as a log's cause: the rule that won, and the row of the tables that fits the line.
//
//   node scripts/why.js LOG...
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { importSource } from "./build/import-source.js";

const files = process.argv.slice(2);
if (files.length === 0) {
  console.error("Usage: node scripts/why.js LOG...");
  process.exit(2);
}

const { LogDecoder } = await importSource("src/parse/decoder.ts");
const { diagnose } = await importSource("src/diagnose/diagnose.ts");

for (const file of files) {
  const bytes = readFileSync(file);
  const decoder = new LogDecoder(diagnose);
  decoder.push(file.endsWith(".gz") ? gunzipSync(bytes) : bytes);
  const causes = decoder.digests(true).flatMap(({ builder }) => builder?.cause ?? []);
  if (causes.length === 0) console.log(`${file}: no failed builder log`);
  for (const { line, summary, stage, kind, rule, signature, missing, gist } of causes) {
    console.log(`${file}:${line ?? "?"}: ${summary}`);
    const facts = { stage, kind, rule, signature, missing: missing.join(", "), gist };
    for (const [name, value] of Object.entries(facts)) console.log(`  ${name.padEnd(10)}${value || "none"}`);
  }
}
