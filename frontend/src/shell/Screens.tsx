import { useQuery } from "@tanstack/react-query";
import { Activity, type ComponentType, createElement, useState } from "react";

import type { Job, Workspace } from "../api/types";
import { Failure } from "../controls/Notice";
import { Boundary } from "./Boundary";
import type { Screen } from "./navigation";

interface Props {
  screen: Screen;
  workspace: Workspace;
  jobs: Job[];
}

const loaders = {
  tests: async () => (await import("../factors/TestScreens")).TestScreens,
  sentiment: async () => (await import("../series/SentimentScreen")).SentimentScreen,
  today: async () => (await import("../today/TodayScreen")).TodayScreen,
  runs: async () => (await import("../runs/RunsScreen")).RunsScreen,
  classify: async () => (await import("../classify/ClassifyScreen")).ClassifyScreen,
  data: async () => (await import("../data/DataScreen")).DataScreen,
} satisfies Record<string, () => Promise<ComponentType<Props>>>;

/** The screens that test factors share their terms, and so their code. */
function partOf(screen: Screen): keyof typeof loaders {
  return screen === "compare" || screen === "backtest" || screen === "events" ? "tests" : screen;
}

/** Loads a screen's code. React.lazy would hold the screen back for 300 ms. */
export function useScreenCode(screen: Screen) {
  const part = partOf(screen);
  return useQuery<ComponentType<Props>>({ queryKey: ["code", part], queryFn: loaders[part], staleTime: "static" });
}

/** A screen is mounted on its first visit. From then on it keeps its settings while hidden, but does no work. */
export function Screens({ screen, ...props }: Props) {
  const [visited, setVisited] = useState<Partial<Record<keyof typeof loaders, Screen>>>({});
  if (visited[partOf(screen)] !== screen) setVisited({ ...visited, [partOf(screen)]: screen });
  return (
    <div id="screens" tabIndex={-1}>
      {Object.entries(visited).map(([part, last]) => (
        <Activity key={part} mode={part === partOf(screen) ? "visible" : "hidden"}>
          <Boundary resetKey={last}>
            <Loaded screen={last} {...props} />
          </Boundary>
        </Activity>
      ))}
    </div>
  );
}

function Loaded(props: Props) {
  const { data: component, error } = useScreenCode(props.screen);
  return component ? createElement(component, props) : <Failure message={error?.message} />;
}
