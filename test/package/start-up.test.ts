import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { projectPath, readDist } from "./dist.ts";

test("V8 accepts the code cache that the build made", () => {
  const launcher = JSON.stringify(projectPath("bin/copr-watch.js"));
  // Commander reads its arguments differently under `node -e`, so the probe comes on standard input.
  const input = `console.log("rejected:", require(${launcher}).script.cachedDataRejected); process.exit();`;
  const output = execFileSync(process.execPath, ["-", projectPath("fixtures/demo/single")], {
    input,
    encoding: "utf8",
  });
  expect(output).toBe("rejected: false\n");
});

test.each([
  ["screen.js", "Raw mode is not supported"],
  ["transport.js", "ERR_GOT_REQUEST_ERROR"],
  ["chokidar.js", "awaitWriteFinish"],
])("the library in %s is not part of every start", (module, telltale) => {
  expect(readDist(module)).toContain(telltale);
  expect(readDist("main.cjs")).not.toContain(telltale);
});
