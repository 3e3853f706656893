import { useIsFetching, useIsMutating, useQuery } from "@tanstack/react-query";

import { answer, client } from "../api/client";
import { Warning } from "../controls/Notice";

const pollMilliseconds = 1000;

/** Says what holds up a change that the user has asked for, such as an import on the command line, and how far a slow answer has come. */
export function Waiting() {
  const changing = useIsMutating() > 0;
  const reading = useIsFetching({ predicate: (query) => query.queryKey[0] !== "waiting" }) > 0;
  return (changing || reading) && <Reason changing={changing} />;
}

function Reason({ changing }: { changing: boolean }) {
  const { data } = useQuery({ queryKey: ["waiting"], queryFn: () => answer(client.GET("/api/waiting")), initialData: {}, staleTime: Infinity, refetchInterval: pollMilliseconds, gcTime: 0 });
  // An answer's progress floats, so that what is on the screen already does not move.
  return data.reason && (changing ? <Warning>{data.reason}</Warning> : <p className="floating-progress">{data.reason}</p>);
}
