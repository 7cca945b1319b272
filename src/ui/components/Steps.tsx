import { Box } from "ink";
import type { ReactNode } from "react";
import type { Chroot } from "../../model/snapshot.ts";
import { spread } from "../../text/styled.ts";
import { labelOfStep, phaseSteps, type Step, stageSteps, timeOfStep } from "../sections/steps.ts";
import { Lines } from "./Line.tsx";

const indent = 2;

/** Copr's phases from top to bottom, with rpm's stages inside the one that runs them. */
export function Steps({ chroot, columns }: { readonly chroot: Chroot; readonly columns: number }): ReactNode {
  const phases = phaseSteps(chroot);
  const cut = phases.findIndex(({ name }) => name === "building") + 1 || phases.length;
  return (
    <Box flexDirection="column" flexShrink={0} marginLeft={1}>
      <StepList steps={phases.slice(0, cut)} columns={columns} />
      <StepList steps={stageSteps(chroot)} columns={columns} margin={phases.length > 0 ? indent : 0} />
      <StepList steps={phases.slice(cut)} columns={columns} />
    </Box>
  );
}

interface StepListProps {
  readonly steps: readonly Step[];
  readonly columns: number;
  readonly margin?: number;
}

function StepList({ steps, columns, margin = 0 }: StepListProps): ReactNode {
  const lines = steps.map((step) => spread(labelOfStep(step), timeOfStep(step), columns - margin));
  return <Lines lines={lines} columns={columns - margin} margin={margin} />;
}
