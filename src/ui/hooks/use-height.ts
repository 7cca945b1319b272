import { type DOMElement, measureElement } from "ink";
import { type RefObject, useLayoutEffect } from "react";

/**
 * Calls `onChange` when Ink has given a box a height other than the `known` one. The frame is then drawn again at once.
 */
export function useHeight(box: RefObject<DOMElement | null>, known: number, onChange: (rows: number) => void): void {
  useLayoutEffect(() => {
    const rows = box.current ? measureElement(box.current).height : known;
    if (rows !== known) onChange(rows);
  });
}
