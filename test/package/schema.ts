import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";

/** Gives a function that lists what a JSON Schema finds wrong with a value. */
export function checkerFor(schema: object) {
  const validate = addFormats(new Ajv2020({ allErrors: true, allowUnionTypes: true })).compile(schema);
  return (value: unknown) => (validate(value) ? [] : validate.errors);
}
