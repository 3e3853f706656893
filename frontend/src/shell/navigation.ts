import { createContext } from "react";

export type Screen = "compare" | "backtest" | "events" | "sentiment" | "today" | "runs" | "classify" | "data";

/** Shows another screen. */
export const Navigate = createContext<(screen: Screen) => void>(() => undefined);
