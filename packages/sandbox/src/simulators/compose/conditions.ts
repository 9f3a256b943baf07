import type { Condition } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Resource } from '../../kubernetes/types';

// Crossplane's own conditions. Diagnoses go by these reasons.

export const AVAILABLE = { type: 'Ready', status: 'True', reason: 'Available' };
export const CREATING = { type: 'Ready', status: 'False', reason: 'Creating' };
export const DELETING = { type: 'Ready', status: 'False', reason: 'Deleting' };
export const UNAVAILABLE = {
  type: 'Ready',
  status: 'False',
  reason: 'Unavailable',
};
export const SYNCED = {
  type: 'Synced',
  status: 'True',
  reason: 'ReconcileSuccess',
};
export const PAUSED = {
  type: 'Synced',
  status: 'False',
  reason: 'ReconcilePaused',
};

export function notSynced(message: string): Condition {
  return { type: 'Synced', status: 'False', reason: 'ReconcileError', message };
}

export function isPaused({ metadata }: Pick<Resource, 'metadata'>): boolean {
  return metadata.annotations?.['crossplane.io/paused'] === 'true';
}

/** Marks conditions with the generation that they are about. */
export function forGeneration(
  { metadata }: Pick<Resource, 'metadata'>,
  conditions: Condition[],
): Condition[] {
  const observedGeneration = metadata.generation;
  return conditions.map(each => ({ ...each, observedGeneration }));
}

/** For `.catch`: puts context before an error's message, as Go does. */
export function wrap(context: string): (error: Error) => never {
  return error => {
    throw new Error(`${context}: ${error.message}`, { cause: error });
  };
}
