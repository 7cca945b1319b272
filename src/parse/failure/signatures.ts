export interface Signature {
  readonly needle: string | readonly string[];
}

export const streamedSignatures: readonly Signature[] = [];
