export interface ErrorForm {
  readonly sample: string;
  readonly pattern: RegExp;
}

/** How the commands that run before and after a build say that they have failed. */
export const errorForms: readonly ErrorForm[] = [
  {
    sample: "copr-cli build: error: the following arguments are required: pkgs",
    pattern: /^(?:[\w./-]+(?: [\w-]+)?: )?(?:(?:Build |Unexpected )?[Ee]rror|ERROR|CRITICAL|[Ff]atal|FATAL):/,
  },
  {
    sample: "2026-06-08 10:48:47.870 utils.py          ERROR  Copr owner not set.",
    pattern: /^[\d :.,-]{0,30}\w+\.py +(?:ERROR|CRITICAL) /,
  },
  { sample: "Something went wrong:", pattern: /^(?:Something went wrong:|Could not execute \w+: |usage: )/ },
  { sample: "Traceback (most recent call last):", pattern: /^Traceback \(most recent call last\):$/ },
  { sample: "requests.exceptions.ConnectionError: refused", pattern: /^[\w.]+(?:Error|Exception)(?:: |$)/ },
  {
    sample: "./submit.sh: line 3: ./upload: Permission denied",
    pattern: /^(?:(?:\S*\/|-)?(?:(?:ba|da|z|k|fi)?sh|env|python[\d.]*)|\S+: (?:line )?\d+): (?!.*\bwarning: )/,
  },
  { sample: "sudo: mock: command not found", pattern: /^\S+: .*command not found$/ },
  { sample: "make: *** [Makefile:9: submit] Error 1", pattern: /^g?make(?:\[\d+\])?: \*\*\* / },
  {
    sample: "Segmentation fault (core dumped)",
    pattern: /^(?:Killed|Terminated|Aborted|Segmentation fault)\b/,
  },
];

export function isErrorLine(text: string): boolean {
  return errorForms.some(({ pattern }) => pattern.test(text));
}

/** Whether a line only announces an error, which the next error line then names. */
export function isErrorHeading(text: string): boolean {
  return /^(?:Traceback \(|Something went wrong:|usage: )/.test(text);
}

/** Whether a line is a shell prompt. In a recording of a terminal, what follows it belongs to another command. */
export function isPrompt(text: string): boolean {
  return /^\[?[\w.-]+@[\w.-]+[ :][^$#]{0,200}[$#](?: |$)/.test(text);
}
