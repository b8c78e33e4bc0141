import { useEffect, useRef, useState } from "react";

/** `value`, changing at most once in `intervalMs`, and not at all while `held`. */
export function useThrottled<Value>(value: Value, intervalMs: number, held = false): Value {
  const [shown, setShown] = useState(value);
  const changedAt = useRef(Number.NEGATIVE_INFINITY);
  useEffect(() => {
    if (held || value === shown) return;
    const show = () => {
      changedAt.current = performance.now();
      setShown(value);
    };
    const timer = setTimeout(show, Math.max(0, changedAt.current + intervalMs - performance.now()));
    return () => clearTimeout(timer);
  }, [value, shown, intervalMs, held]);
  return shown;
}
