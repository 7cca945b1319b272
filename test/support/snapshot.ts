// The JSON format as scripts see it. It is written out here, and not imported from src/,
// so that a renamed field breaks the tests.

export type Failure = {
  kind: string;
  stage: string | null;
  summary: string;
  log: string | null;
  line: number | null;
  excerpt: string[];
  blame: string;
  group: string;
  history: { change: string; lastGoodBuild: number | null; previousBuild: number | null } | null;
};

export type Chroot = {
  name: string;
  state: string;
  phase: string;
  stage: string | null;
  progress: { done: number; total: number } | null;
  resultsUrl: string | null;
  lastOutputAt: string | null;
  updatedAt: string | null;
  attempt: number;
  startedAt: string | null;
  endedAt: string | null;
  elapsedSeconds: number | null;
  predictedSeconds: number | null;
  previousSeconds: number | null;
  timeoutSeconds: number | null;
  phases: { name: string; startedAt: string; seconds: number }[];
  signed: { file: string; name: string; version: string; release: string; arch: string }[];
  failure: Failure | null;
  warnings: string[];
};

export type Build = {
  id: number | null;
  owner: string | null;
  project: string | null;
  package: string | null;
  version: string | null;
  url: string | null;
  state: string;
  chroots: Chroot[];
};

export type Cause = { group: string; kind: string; summary: string; count: number; packages: string[] };

export type Snapshot = { schema: number; state: string; errors: string[]; causes: Cause[]; builds: Build[] };
