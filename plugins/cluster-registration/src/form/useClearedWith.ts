import { useState } from 'react';
import { useFormWrite } from './useFormWrite';

/**
 * Clears an answer when the thing that it was given for is replaced by another.
 * One that a link brought before anything was chosen stays.
 *
 * @returns whether the answer is still the other's, and must not be shown
 */
export function useClearedWith(
  subject: string | undefined,
  answer: { isBlank: boolean; clear(): void },
): boolean {
  const [answeredFor, setAnsweredFor] = useState(subject);
  const isStale = answeredFor !== undefined && answeredFor !== subject;
  useFormWrite(() => {
    if (isStale && !answer.isBlank) {
      answer.clear();
    } else {
      setAnsweredFor(subject);
    }
  });
  return isStale;
}
