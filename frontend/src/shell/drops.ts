import { useEffect } from "react";

import type { Screen } from "./navigation";

/** In the window, WebKit presents a dragged file as a link. */
function holdsFiles({ dataTransfer }: DragEvent): boolean {
  return (dataTransfer?.types ?? []).some((type) => type === "Files" || (window.runtime !== undefined && type === "text/uri-list"));
}

/** Keeps a file that nothing takes from being opened in place of the page. */
export function ignoreStrayDrops() {
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => {
      if (holdsFiles(event)) event.preventDefault();
    });
  }
}

/** Shows the screen that takes files as soon as one is dragged over any other. */
export function useDataScreenOnDrag(onScreen: (screen: Screen) => void) {
  useEffect(() => {
    const showData = (event: DragEvent) => {
      if (holdsFiles(event) && !document.querySelector("dialog:modal")) onScreen("data");
    };
    addEventListener("dragenter", showData);
    return () => removeEventListener("dragenter", showData);
  }, [onScreen]);
}
