import { driverMarkers } from "./markers/driver.ts";
import { mockMarkers } from "./markers/mock.ts";
import { rpmbuildMarkers } from "./markers/rpmbuild.ts";

/** The lines by which Copr's driver, mock and rpmbuild tell where a build is. */
export const markers = [
  ...driverMarkers.map((row) => ({ ...row, speaker: "driver" as const })),
  ...mockMarkers.map((row) => ({ ...row, speaker: "mock" as const })),
  ...rpmbuildMarkers.map((row) => ({ ...row, speaker: "rpmbuild" as const })),
] as const;

export type Marker = (typeof markers)[number];
