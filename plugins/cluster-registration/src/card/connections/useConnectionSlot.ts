import { useEffect, useState } from 'react';
import { usePageVisible } from '../../components/usePageVisible';
import { claimConnectionSlot } from './claimConnectionSlot';

/** Whether this component may keep a request open. If not, it should poll. Hidden tabs never may. */
export function useConnectionSlot(): boolean {
  const visible = usePageVisible();
  const [held, setHeld] = useState(false);
  useEffect(() => {
    const withdraw = visible ? claimConnectionSlot(setHeld) : undefined;
    return () => {
      withdraw?.();
      setHeld(false);
    };
  }, [visible]);
  return held;
}
