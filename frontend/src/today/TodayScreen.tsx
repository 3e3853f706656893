import type { Workspace } from "../api/types";

export function TodayScreen({ workspace }: { workspace: Workspace }) {
  return <p>{workspace.dir}</p>;
}
