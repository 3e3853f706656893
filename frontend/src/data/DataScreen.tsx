import type { Workspace } from "../api/types";

export function DataScreen({ workspace }: { workspace: Workspace }) {
  return <p>{workspace.dir}</p>;
}
