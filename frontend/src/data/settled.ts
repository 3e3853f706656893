import { useEffect, useState } from "react";

const pauseMilliseconds = 200;

/** Follows a value once the user has paused. Its identity must change only when it does. */
export function useSettled<T>(value: T): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), pauseMilliseconds);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
