import { expect, test } from "vitest";
import { bindingsOn } from "../../src/ui/keys.ts";

test.each(["chroots", "grid", "causes", "chroot", "log"] as const)("no key has two meanings on the %s page", (page) => {
  const keys = bindingsOn(page).flatMap(({ commands }) => Object.values(commands).flat());
  expect(keys).toEqual([...new Set(keys)]);
});
