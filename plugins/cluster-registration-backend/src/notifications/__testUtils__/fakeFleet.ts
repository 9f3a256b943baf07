import { range, union } from 'lodash';

/** What a `Notifier` reads: ready clusters `edge-N`, the even ones of the team `a` and the odd ones of `b`. */
export function fakeFleet(size: number) {
  const entries = range(size).map(index => ({
    ref: {
      target: 'fleet',
      profile: 'cluster',
      namespace: 'team',
      name: `edge-${index}`,
    },
    proposals: [],
    live: {
      metadata: {
        annotations: {
          'backstage.io/owner': `group:default/${'ab'[index % 2]}`,
        },
      },
    },
    diagnosis: undefined,
  }));
  const listeners = [];
  const target = {
    config: { id: 'fleet', access: [] },
    argoCd: {},
    repository: { stateOf: () => 'current' },
    cluster: { served: () => ({ state: 'current' }) },
  };
  const profile = { id: 'cluster', noun: 'cluster' };
  return {
    /** Without a diagnosis, they are ready again. */
    block(from: number, to: number, diagnosis?: object) {
      const some = entries.slice(from, to);
      some.forEach(entry => (entry.diagnosis = diagnosis));
      listeners.forEach(listener => listener(some.map(({ ref }) => ref)));
    },
    services: {
      registry: {
        targets: [target],
        profiles: [profile],
        resolve: () => ({ target, profile }),
      },
      fleet: {
        subscribe: listener => listeners.push(listener),
        all: () => entries,
        get: ({ name }) => entries[name.split('-')[1]],
      },
      entities: { refOf: ({ name }) => `resource:default/${name}` },
      diagnoses: {
        missingFiles: { isUndecided: () => false },
        evidenceOf: ({ diagnosis }) => ({
          argoCd: {
            components: union(diagnosis?.components, diagnosis?.healthy).map(
              id => ({
                id,
                title: id,
                state: diagnosis.components.includes(id) ? 'Failed' : 'Healthy',
              }),
            ),
          },
        }),
        summaryOf: ({ diagnosis }) => ({
          phase: diagnosis ? 'Blocked' : 'Ready',
          registered: diagnosis?.components && true,
          facts: [],
          diagnosis: diagnosis && {
            certainty: 'certain',
            fixer: 'platform',
            nextStep: 'Mend it.',
            ...diagnosis,
          },
        }),
      },
    },
  };
}
