import { freePort } from "./ports.ts";
import { startDaemon } from "./programs.ts";
import type { Site } from "./results.ts";
import { scratchDirectory, scratchFile } from "./scratch.ts";

// These rules give the statuses and headers of Fedora's results server.
const configuration = (port: number, root: string) => String.raw`
server.modules       = ("mod_rewrite", "mod_redirect", "mod_setenv", "mod_magnet", "mod_dirlisting")
server.bind          = "127.0.0.1"
server.port          = ${port}
server.document-root = "${root}"
server.max-keep-alive-idle = 2
dir-listing.activate = "enable"
mimetype.assign      = ("" => "text/plain; charset=utf-8")
url.rewrite-if-not-file = ("^(/results/[^?]+/(?:builder-live|backend)\.log)$" => "$1.absent")
url.redirect            = ("^(/results/[^?]+\.log)\.absent$" => "$1.gz")
$HTTP["url"] =~ "\.log(\.absent)?$" { setenv.set-response-header = ("Cache-Control" => "no-store") }
$HTTP["url"] =~ "\.log\.gz$"        { magnet.attract-physical-path-to = (var.CWD + "/gz.lua") }
`;

const gzipRule = `
local r = lighty.r
if lighty.c.stat(r.req_attr["physical.path"]) then r.resp_header["Content-Encoding"] = "gzip" end
`;

export async function startLighttpd(): Promise<Site> {
  const [root, home, port] = [scratchDirectory(), scratchDirectory(), await freePort()];
  scratchFile("gz.lua", gzipRule, home);
  await startDaemon(["lighttpd", "-D", "-f", scratchFile("copr.conf", configuration(port, root), home)], port, home);
  return { root, url: `http://127.0.0.1:${port}` };
}
