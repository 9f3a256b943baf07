import {
  DEFAULT_CATALOGUE,
  checkRegistration,
  registrationProfile,
  renderClusterbookCluster,
  resolveRegistration,
  resolveSettings,
  selectEnvironment,
  validateManifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import fc from 'fast-check';
import uniqBy from 'lodash/uniqBy';
import { environments, registrations } from '../../__testUtils__/arbitraries';
import {
  observing,
  registered,
  useComposition,
} from '../../__testUtils__/registration';

const compose = useComposition();

const REASONS = {
  'environment-empty': 'EnvironmentMissing',
  'pool-missing': 'PoolMissing',
  'environment-invalid': 'EnvironmentInvalid',
};

const validRegistrations = registrations.filter(xr =>
  validateManifest(xr, registrationProfile, { previous: 'unknown' }).every(
    ({ severity }) => severity !== 'error',
  ),
);

describe('the Composition and its TypeScript preview', () => {
  it('agree on the resource, and on what is wrong with it', async () => {
    const outcomes = new Set();
    await fc.assert(
      fc.asyncProperty(
        validRegistrations,
        environments,
        async (xr, configs) => {
          const environment = selectEnvironment(xr.spec, configs);
          const preview = renderClusterbookCluster(
            xr,
            environment,
            DEFAULT_CATALOGUE,
          );
          const real = await compose(xr, configs);
          outcomes.add(real.status.reason);

          expect({
            reason: REASONS[preview.problem?.code],
            resource: preview.resource,
            providerConfig: resolveSettings(xr, environment).providerConfigRef
              .value,
          }).toEqual({
            reason: Object.values(REASONS).find(
              reason => reason === real.status.reason,
            ),
            resource: real.manifest.spec && real.manifest,
            providerConfig: real.object.spec.providerConfigRef.name,
          });

          const { status, message } = real.condition('ComponentsValid');
          const errors = checkRegistration(
            resolveRegistration(xr, environment, DEFAULT_CATALOGUE),
          ).filter(
            ({ severity, code }) => severity === 'error' && !(code in REASONS),
          );
          // The preview names only the tightest limit on the name, and a missing setting once.
          const problems = uniqBy(
            status === 'True' ? [] : message.split('; '),
            (problem: string) =>
              /needs settings[\w.]*\w/.exec(problem)?.[0] ?? problem,
          );
          const [limits, others] = [true, false].map(isLimit =>
            problems.filter(
              problem => problem.includes('cluster name') === isLimit,
            ),
          );
          expect(errors).toHaveLength(
            others.length + Math.min(limits.length, 1),
          );
        },
      ),
      { seed: 1, numRuns: 150 },
    );
    expect([...outcomes].sort()).toEqual([
      'Creating',
      'EnvironmentInvalid',
      'EnvironmentMissing',
      'PoolMissing',
      'SettingMissing',
    ]);
  });

  it('agree after registration, when the environment has changed', async () => {
    await fc.assert(
      fc.asyncProperty(
        validRegistrations,
        environments,
        environments,
        async (xr, before, after) => {
          const first = await compose(xr, before);
          fc.pre(first.status.reason === 'Creating');
          const live = registered(first.manifest);
          const second = await compose(
            xr,
            before,
            observing(first.object, live),
          );
          expect(second.status.reason).toBe('Registered');

          const pinned = { ...xr, status: second.status };
          const third = await compose(
            pinned,
            after,
            observing(second.object, live),
          );
          const held = [
            'EnvironmentInvalid',
            'EnvironmentMissing',
            'SettingMissing',
          ].includes(third.status.reason);
          const preview = renderClusterbookCluster(
            pinned,
            selectEnvironment(xr.spec, after),
            DEFAULT_CATALOGUE,
          );
          expect(third.manifest).toEqual(
            held ? first.manifest : preview.resource,
          );
          expect(third.manifest.spec.networkKey).toBe(
            first.manifest.spec.networkKey,
          );
          expect(third.status.pinned).toEqual(second.status.pinned);
        },
      ),
      { seed: 2, numRuns: 30 },
    );
  });
});
