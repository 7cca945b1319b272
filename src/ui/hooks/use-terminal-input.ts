import { useStdin } from "ink";
import { useEffect } from "react";
import { type Input, InputDecoder } from "../terminal/input.ts";

/** Like Ink's `useInput`, with pastes and the mouse. Inputs that arrive together are handed on together. */
export function useTerminalInput(onInputs: (inputs: readonly Input[]) => void, isActive: boolean): void {
  const { stdin } = useStdin();
  useEffect(() => {
    if (!isActive) return;
    const decoder = new InputDecoder();
    let timer: NodeJS.Timeout | undefined;
    let lastChance: NodeJS.Immediate | undefined;
    const callOff = (): void => {
      clearTimeout(timer);
      clearImmediate(lastChance);
    };
    // After a busy moment timers run before reads, so the rest of a sequence may be waiting already.
    const flushSoon = (): void => {
      lastChance = setImmediate(() => onInputs(decoder.flush()));
    };
    const read = (chunk: string): void => {
      callOff();
      onInputs(decoder.push(chunk));
      if (decoder.waitMs !== null) timer = setTimeout(flushSoon, decoder.waitMs);
    };
    stdin.setEncoding("utf8");
    stdin.on("data", read);
    return () => {
      callOff();
      stdin.off("data", read);
    };
  }, [stdin, onInputs, isActive]);
}
