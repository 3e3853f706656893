import { useState } from "react";

import { isUnfinished, useJobs, useRefresh, useWorkspace } from "../api/queries";
import type { SessionState } from "../api/types";
import { Waiting } from "../care/Waiting";
import { Failure, Loading } from "../controls/Notice";
import { t } from "../language";
import { Chrome } from "./Chrome";
import { DemoProgress } from "./DemoProgress";
import { useDataScreenOnDrag } from "./drops";
import { Navigate, type Screen, screenNames } from "./navigation";
import { Screens, useScreenCode } from "./Screens";
import { folderName, useOutsideChanges, useRising, useSession, useSwitcher, type Session, type Switcher } from "./session";
import { TopBar } from "./TopBar";
import { Welcome } from "./Welcome";

export function App({ initial, firstScreen }: { initial: SessionState; firstScreen?: Screen }) {
  const [picked, pick] = useState(firstScreen);
  const session = useSession(initial, picked);
  const switcher = useSwitcher();
  // The old workspace's screens must not outlive it, while the demo's first runs go on.
  if (switcher.outcome?.awaited) return <DemoProgress opened={switcher.outcome} />;
  if (session.dir) return <Workbench dir={session.dir} session={session} switcher={switcher} picked={picked} onScreen={pick} />;
  return (
    <Chrome title={t("Welcome", "欢迎")} session={session} switcher={switcher}>
      {(commands) => <Welcome session={session} switcher={switcher} commands={commands} />}
    </Chrome>
  );
}

interface Props {
  dir: string;
  session: Session;
  switcher: Switcher;
  picked: Screen | undefined;
  onScreen: (screen: Screen) => void;
}

function Workbench({ dir, session, switcher, picked, onScreen }: Props) {
  const workspace = useWorkspace();
  const { data: jobs = [], error: jobsError } = useJobs();
  const unfinished = jobs.filter(isUnfinished).length;
  const refresh = useRefresh();
  // A lone security has no cross-section to compare factors on.
  const screen = picked ?? (workspace.data?.prices?.stocks === 1 ? "sentiment" : "compare");
  const code = useScreenCode(screen); // while the workspace is being read
  const title = workspace.data && code.data ? `${screenNames[screen]} — ${folderName(dir)}` : folderName(dir);
  useRising(session.appearance.rising, workspace.data?.market);
  useOutsideChanges(workspace.data?.stamp, unfinished === 0 && !switcher.leaving); // a run writes all the time, and refreshes as it ends
  useDataScreenOnDrag(onScreen);
  return (
    <Chrome title={title} session={session} switcher={switcher} workbench={{ onScreen, refresh }}>
      {(commands) => (
        <>
          <TopBar dir={dir} screen={screen} commands={commands} workspace={workspace.data} unfinished={unfinished} />
          {!switcher.leaving && <Failure message={(workspace.error ?? jobsError)?.message} />}
          <Waiting />
          {workspace.isPending && <Loading>{t("Opening the workspace…", "正在打开工作区…")}</Loading>}
          {workspace.data && (
            <Navigate value={onScreen}>
              <Screens screen={screen} workspace={workspace.data} jobs={jobs} />
            </Navigate>
          )}
        </>
      )}
    </Chrome>
  );
}
