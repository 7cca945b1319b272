import { type DOMElement, measureElement } from "ink";
import { type RefObject, useLayoutEffect } from "react";

/** Tells of the rows that Ink has given a box, where they are not the `known` ones. The frame is then drawn again at once. */
export function useHeight(box: RefObject<DOMElement | null>, known: number, onChange: (rows: number) => void): void {
  useLayoutEffect(() => {
    const rows = box.current ? measureElement(box.current).height : known;
    if (rows !== known) onChange(rows);
  });
}
