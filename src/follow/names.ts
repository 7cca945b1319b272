/** The names under which one log may be found: Copr gzips `X.log` to `X.log.gz` and removes the plain file. */
export interface LogNames {
  readonly plain: string;
  readonly gzipped: string | null;
}

export function namesOf(location: string): LogNames {
  const plain = location.replace(/((?:^|\/)(?:backend|builder-live)\.log)\.gz$/, "$1");
  return { plain, gzipped: plain.endsWith(".gz") ? null : `${plain}.gz` };
}
