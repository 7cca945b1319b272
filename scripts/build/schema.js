import * as z from "zod";
import { importSource } from "./import-source.js";

export async function jsonSchema() {
  const { jsonSnapshotSchema } = await importSource("src/report/json-schema.ts");
  // zod forbids unknown fields in what it puts out, but not in what it takes in, and a later version may add fields.
  return `${JSON.stringify(z.toJSONSchema(jsonSnapshotSchema, { io: "input" }), null, 2)}\n`;
}
