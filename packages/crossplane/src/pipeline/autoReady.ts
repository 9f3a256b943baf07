import mapValues from 'lodash/mapValues';
import type { CompositionFunction } from './types';

/**
 * Emulates function-auto-ready for resources with a `Ready` condition. Its
 * special cases for built-in kinds, such as Deployments, are left out.
 */
export const autoReady: CompositionFunction = (
  _input,
  state,
  { observed },
) => ({
  ...state,
  desired: mapValues(state.desired, (composed, name) => {
    const isReady = observed[name]?.status?.conditions?.some(
      ({ type, status }) => type === 'Ready' && status === 'True',
    );
    return isReady ? { ...composed, ready: composed.ready ?? true } : composed;
  }),
});
