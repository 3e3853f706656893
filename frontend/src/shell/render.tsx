import "./shell.css";

import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";

import { createQueryClient } from "../api/queries";
import type { SessionState } from "../api/types";
import { App } from "./App";
import { Boundary } from "./Boundary";
import { ignoreStrayDrops } from "./drops";
import { isScreen } from "./navigation";
import { startSession } from "./session";

/** The address may name the screen to start on. */
export function render(root: HTMLElement, session: SessionState, address: string) {
  ignoreStrayDrops();
  const queries = createQueryClient();
  startSession(session);
  createRoot(root).render(
    <StrictMode>
      <QueryClientProvider client={queries}>
        <Boundary>
          <App initial={session} firstScreen={isScreen(address) ? address : undefined} />
        </Boundary>
      </QueryClientProvider>
    </StrictMode>,
  );
}
