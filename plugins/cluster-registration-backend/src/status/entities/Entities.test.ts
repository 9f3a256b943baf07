import { mockServices } from '@backstage/backend-test-utils';
import { registrationProfile } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { Entities } from './Entities';

const BARE = 'resource:default/edge';
const refIn = namespace => ({
  target: 'fleet',
  profile: registrationProfile.id,
  namespace,
  name: 'edge',
});
const [older, younger] = ['old', 'young'].map(refIn);
const entityWith = annotations => ({ metadata: { annotations } });
const recheck = () => jest.advanceTimersByTimeAsync(10_000);

let entity;
let entities;
let fleet;
let getEntitiesByRefs;
let stop;
const bareOnes = () =>
  [older, younger].filter(ref => entities.refOf(ref) === BARE);

beforeEach(() => {
  jest.useFakeTimers();
  entity = undefined;
  getEntitiesByRefs = jest.fn(async () => ({ items: [entity] }));
  let listener;
  const registry = {
    profiles: [registrationProfile],
    profile: () => registrationProfile,
  };
  fleet = {
    named: () =>
      [
        [younger, '2026'],
        [older, '2025'],
      ].map(([ref, creationTimestamp]) => ({
        ref,
        proposals: [],
        live: { metadata: { creationTimestamp } },
      })),
    subscribe: added => {
      listener = added;
      return () => {};
    },
    touch: jest.fn(),
  };
  entities = new Entities(registry, fleet, {
    auth: mockServices.auth(),
    catalog: { getEntitiesByRefs },
    logger: mockServices.logger.mock(),
  });
  stop = entities.start();
  listener([older, younger]);
});
afterEach(() => {
  stop();
  jest.useRealTimers();
});

it('gives the name up to an entity that turns up late, through an outage, until that goes', async () => {
  await recheck();
  expect(bareOnes()).toEqual([older]);

  entity = entityWith({});
  await recheck();
  expect(bareOnes()).toEqual([]);
  expect(fleet.touch.mock.calls).toEqual([[[younger, older]]]);

  getEntitiesByRefs.mockRejectedValueOnce(new Error('down'));
  entity = undefined;
  await recheck();
  expect(bareOnes()).toEqual([]);
  await recheck();
  expect(bareOnes()).toEqual([older]);
});

it('leaves the name to the resource whose card that entity shows', async () => {
  entity = entityWith({
    'cluster-registration/resource': 'fleet/cluster-registration/young/edge',
  });
  await recheck();
  expect(bareOnes()).toEqual([younger]);
});

it('asks no more once the entity is ours', async () => {
  entity = entityWith({
    'backstage.io/managed-by-location': 'cluster-registration:a/b/c/edge',
  });
  await recheck();
  getEntitiesByRefs.mockClear();
  await recheck();
  await entities.lookUp([older]);
  expect(getEntitiesByRefs).not.toHaveBeenCalled();
  expect(bareOnes()).toEqual([older]);
});

it('keeps what a request looked up until its resource has had time to appear', async () => {
  await recheck();
  fleet.named = () => [];
  entity = entityWith({});
  await entities.lookUp([older]);
  await recheck();
  expect(bareOnes()).toEqual([]);
  await recheck();
  expect(entities.refOf(older)).toBe(BARE);
});
