import { registrationProfile } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { answersKept } from './answersKept';

const ephemeral = registrationProfile.presets[0].spec;
const ci = { labels: { env: 'dev' }, platform: { cicd: { tekton: true } } };
const typed = {
  network: { key: '10.31.104' },
  labels: { env: 'prod', team: 'payments' },
};
const ticked = { platform: { security: { kyverno: true } } };

it.each([
  [typed, {}, ephemeral, typed],
  [typed, ephemeral, ci, typed],
  [typed, ci, {}, typed],
  [ticked, {}, ephemeral, ticked],
  [ticked, {}, ci, {}],
  [{ labels: { env: null } }, ci, {}, {}],
  [
    { network: { skipReservation: true, releaseOnDelete: false } },
    {},
    ephemeral,
    { network: { skipReservation: true } },
  ],
])('of %j, going from %j to %j', (answers, last, next, kept) => {
  expect(answersKept(answers, { last, next }, registrationProfile)).toEqual(
    kept,
  );
});

it('drops the answers of a choice that the preset makes otherwise', () => {
  const store = { maxProperties: 1, properties: { aws: {}, gcp: {} } };
  const profile = {
    schema: { properties: { spec: { properties: { store } } } },
    choices: [{ options: [{ fields: ['spec.a'] }, { fields: ['spec.b'] }] }],
  };
  const next = { store: { gcp: {} }, b: 1 };
  expect(
    answersKept(
      { store: { aws: {} }, a: 1, c: 1 },
      { last: {}, next },
      profile,
    ),
  ).toEqual({ c: 1 });
});
