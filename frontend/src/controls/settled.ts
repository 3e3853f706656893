import { useEffect, useState } from "react";

const pauseMilliseconds = 250;

/** Follows a value once the user has paused, or at once when told to. Its identity must change only when it does. */
export function useSettled<T>(value: T) {
  const [settled, settle] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => settle(value), pauseMilliseconds);
    return () => clearTimeout(timer);
  }, [value]);
  return [settled, settle] as const;
}
