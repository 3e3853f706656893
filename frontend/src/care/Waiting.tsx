import { useIsMutating, useQuery } from "@tanstack/react-query";

import { answer, client } from "../api/client";
import { Warning } from "../controls/Notice";

const pollMilliseconds = 1000;

/** Says what holds up a change that the user has asked for, such as an import on the command line. */
export function Waiting() {
  return useIsMutating() > 0 && <Reason />;
}

function Reason() {
  const { data } = useQuery({ queryKey: ["waiting"], queryFn: () => answer(client.GET("/api/waiting")), initialData: {}, staleTime: Infinity, refetchInterval: pollMilliseconds, gcTime: 0 });
  return data.reason && <Warning>{data.reason}</Warning>;
}
