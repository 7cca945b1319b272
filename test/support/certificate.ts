import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { scratchDirectory } from "./scratch.ts";

/** The paths of a key and of its self-signed certificate for `localhost`. */
export type Certificate = { readonly key: string; readonly cert: string };

export function makeCertificate(): Certificate {
  const cwd = scratchDirectory();
  const key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem";
  const subject = "-subj /CN=localhost -addext subjectAltName=DNS:localhost";
  execFileSync("openssl", `req -x509 ${key} ${subject} -out cert.pem`.split(" "), { cwd, stdio: "pipe" });
  return { key: join(cwd, "key.pem"), cert: join(cwd, "cert.pem") };
}
