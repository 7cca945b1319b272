import { useStdin } from "ink";
import { useEffect } from "react";
import { type Input, InputDecoder } from "../terminal/input.ts";

/** Reads keys like Ink's `useInput`, plus pastes and the mouse. Inputs that arrive together are handed on together. */
export function useTerminalInput(onInputs: (inputs: readonly Input[]) => void, isActive: boolean): void {
  const { stdin } = useStdin();
  useEffect(() => {
    if (!isActive) return;
    const decoder = new InputDecoder();
    let timer: NodeJS.Timeout | undefined;
    let pendingFlush: NodeJS.Immediate | undefined;
    const cancelFlush = (): void => {
      clearTimeout(timer);
      clearImmediate(pendingFlush);
    };
    // After a busy moment timers run before reads, so the rest of a sequence may be waiting already.
    const flushSoon = (): void => {
      pendingFlush = setImmediate(() => onInputs(decoder.flush()));
    };
    const read = (chunk: string): void => {
      cancelFlush();
      onInputs(decoder.push(chunk));
      if (decoder.waitMs !== null) timer = setTimeout(flushSoon, decoder.waitMs);
    };
    stdin.setEncoding("utf8");
    stdin.on("data", read);
    return () => {
      cancelFlush();
      stdin.off("data", read);
    };
  }, [stdin, onInputs, isActive]);
}
