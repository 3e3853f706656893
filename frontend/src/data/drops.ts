import { useEffectEvent, useLayoutEffect, useState } from "react";

/** A file from a browser, or the path of one that was dropped on the native window. */
export type Arrival = File | string;

interface NativeDrops {
  OnFileDrop: (callback: (x: number, y: number, paths: string[]) => void, onTargetsOnly: boolean) => void;
  OnFileDropOff: () => void;
}

/** WebKit on Linux tells a page nothing of a dropped file, so in the window Wails gives its path. */
const native = window.runtime as NativeDrops | undefined;

/** Takes the files that are dropped anywhere on the page, and reports whether some are being dragged over it. */
export function useDrops(onDrop: (arrivals: Arrival[]) => void): boolean {
  const [dragging, setDragging] = useState(false);
  const take = useEffectEvent((arrivals: Arrival[]) => {
    setDragging(false);
    if (arrivals.length > 0) onDrop(arrivals);
  });
  // Listening starts before the screen is first seen.
  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    // The shell has by now accepted a drag of files.
    window.addEventListener("dragover", (event) => setDragging(event.defaultPrevented), { signal });
    window.addEventListener("dragleave", () => setDragging(false), { signal });
    window.addEventListener("drop", (event) => take(native ? [] : [...(event.dataTransfer?.files ?? [])]), { signal });
    native?.OnFileDrop((_x, _y, paths) => take(paths), false);
    return () => {
      listening.abort();
      native?.OnFileDropOff();
    };
  }, []);
  return dragging;
}
