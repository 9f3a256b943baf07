import { planWave } from './planWave';

const item = (name, outcome, more = {}) => ({
  ref: { name },
  outcome,
  changes: [],
  consequences: [],
  findings: [],
  ...more,
});
const pending = ['b', 'c', 'd'].map(name => item(name, 'changed'));
const done = state =>
  item('a', 'already-so', { rollout: { state, text: state } });
const outcomes = ({ items }) => items.map(({ outcome }) => outcome).join(' ');

it('takes the next few once the earlier ones are ready', () => {
  expect(outcomes(planWave([done('ready'), ...pending], { waveSize: 2 }))).toBe(
    'already-so changed changed later',
  );
});

it.each([
  [done('waiting')],
  [done('blocked')],
  [item('a', 'proposed', { pullRequest: { url: 'pulls/1' } })],
])('holds a wave back for %j, but not a change without waves', earlier => {
  const held = planWave([earlier, ...pending], { waveSize: 2 });
  expect(outcomes(held)).toBe(`${earlier.outcome} later later later`);
  expect(held.findings).toMatchObject([{ code: 'wave-waits' }]);
  expect(outcomes(planWave([earlier, ...pending], {}))).not.toContain('later');
});

it('refuses a request of which nothing is left after skipping', () => {
  const findings = [
    { severity: 'error', code: 'rule', path: '', message: 'No.' },
  ];
  const refused = ['a', 'b'].map(name => item(name, 'refused', { findings }));
  expect(planWave(refused, { skipRefused: true }).findings).toMatchObject([
    { severity: 'error', message: 'a, b: No.' },
    { severity: 'error', code: 'some-refused' },
  ]);
});

it('asks to confirm what a later wave destroys, if that is checked too', () => {
  const consequences = [
    { severity: 'destructive', path: '', message: 'Gone.' },
  ];
  const items = [item('a', 'changed'), item('b', 'changed', { consequences })];
  expect(planWave(items, { waveSize: 1 }).findings).toEqual([]);
  expect(
    planWave(items, { waveSize: 1, checkLater: true }).findings,
  ).toMatchObject([
    { code: 'unconfirmed', hint: 'Confirm this for b to go ahead.' },
  ]);
});

it('asks for waves beyond what one pull request can hold', () => {
  const many = Array.from({ length: 1001 }, (_, at) =>
    item(`c${at}`, 'changed'),
  );
  expect(planWave(many, {}).findings).toMatchObject([{ code: 'too-many' }]);
  expect(planWave(many, { waveSize: 1000 }).findings).toEqual([]);
});
