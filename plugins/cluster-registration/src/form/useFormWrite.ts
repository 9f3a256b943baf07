import { useLayoutEffect } from 'react';
import { flushSync } from 'react-dom';

let isWriting = false;

/** Tells such a write from a person's answer. */
export const isFormWrite = (): boolean => isWriting;

/**
 * The effect in which a field writes to the form by itself. It runs after every
 * render, so `write` must not write what is there already.
 *
 * A write sends all the form's values as they were rendered, and undoes any that
 * are newer. So each is rendered before the next, and before a click or a key can arrive.
 */
export function useFormWrite(write: () => void): void {
  useLayoutEffect(() => {
    let isLatest = true;
    // React cannot flush from inside an effect.
    queueMicrotask(() => {
      isWriting = true;
      try {
        if (isLatest) {
          flushSync(write);
        }
      } finally {
        isWriting = false;
      }
    });
    return () => {
      isLatest = false;
    };
  });
}
