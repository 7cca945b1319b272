import type { DOMElement } from "ink";
import { createContext, type RefObject, useContext, useLayoutEffect, useRef } from "react";

/** The position of a cell, counted from the top left corner of the screen or of a box. */
export interface Place {
  readonly column: number;
  readonly row: number;
}

interface Zone {
  readonly box: RefObject<DOMElement | null>;
  readonly onClick: (place: Place) => void;
}

/** The boxes that take clicks. They must not overlap. */
export class ClickZones {
  readonly #zones = new Set<Zone>();

  add(zone: Zone): () => void {
    this.#zones.add(zone);
    return () => this.#zones.delete(zone);
  }

  click(place: Place): void {
    for (const { box, onClick } of this.#zones) {
      const inside = box.current && placeInside(box.current, place);
      if (!inside) continue;
      onClick(inside);
      return;
    }
  }
}

export const ClickContext = createContext(new ClickZones());

/** Returns the ref for the `<Box>` that is to take the clicks. */
export function useClick(onClick: Zone["onClick"]): Zone["box"] {
  const zones = useContext(ClickContext);
  const box = useRef<DOMElement>(null);
  useLayoutEffect(() => zones.add({ box, onClick }));
  return box;
}

function placeInside(box: DOMElement, { column, row }: Place): Place | null {
  for (let node: DOMElement | undefined = box; node; node = node.parentNode) {
    column -= node.yogaNode?.getComputedLeft() ?? 0;
    row -= node.yogaNode?.getComputedTop() ?? 0;
  }
  const { width = 0, height = 0 } = box.yogaNode?.getComputedLayout() ?? {};
  return column >= 0 && column < width && row >= 0 && row < height ? { column, row } : null;
}
