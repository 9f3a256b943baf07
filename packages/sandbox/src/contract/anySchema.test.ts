import { hasErrors } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import mapValues from 'lodash/mapValues';
import { borrowKubernetes } from '../shared/borrowKubernetes';
import { waitFor } from '../process/waitFor';
import { EXPRESSIONS, FIELDS } from './__testUtils__/celTable';
import { ON_CREATION, ON_UPDATE } from './__testUtils__/structureTable';
import { installWidget } from './__testUtils__/widgets';

jest.setTimeout(90_000);

let kubernetes;
beforeAll(async () => {
  kubernetes = await borrowKubernetes('kinds');
});
afterAll(() => kubernetes?.stop());

const install = (kind, spec) => installWidget(kubernetes.client, kind, spec);

/** Asks about each manifest, and lists those on which we differ from the API server. */
async function differences(widget, cases) {
  const verdicts = [];
  for (const [manifest, previous] of cases) {
    const theirs = await widget.theirs(manifest, previous);
    const ours = widget.ours(manifest, previous);
    verdicts.push({ manifest: JSON.stringify(manifest), theirs, ours });
  }
  expect(new Set(verdicts.map(({ theirs }) => !theirs)).size).toBe(2);
  return verdicts.filter(
    ({ theirs, ours }) =>
      hasErrors(ours) !== Boolean(theirs) ||
      ours.some(({ code }) => code === 'not-checked'),
  );
}

const fieldsOf = table => ({
  properties: Object.fromEntries(
    table.map(([schema], at) => [`f${at}`, schema]),
  ),
});

it('evaluates each expression as the API server does', async () => {
  const widget = await install('Rule', {
    properties: mapValues(FIELDS, ([schema]) => schema),
    'x-kubernetes-validations': EXPRESSIONS.map((rule, at) => ({
      rule,
      message: `#${at}#`,
    })),
  });
  const manifest = widget.manifestOf(mapValues(FIELDS, ([, value]) => value));
  const refusal = await widget.theirs(manifest);
  const findings = widget.ours(manifest);

  const theirs = EXPRESSIONS.map((rule, at) => {
    const [, failed] = new RegExp(`(rule: )?#${at}#`).exec(refusal) ?? [
      '',
      null,
    ];
    return `${failed ? 'fails' : failed === null}: ${rule}`;
  });
  const ours = EXPRESSIONS.map((rule, at) => {
    const found = findings.find(({ message }) => message.includes(`#${at}#`));
    const fault = found?.code === 'rule' ? 'fails' : found?.hint;
    return `${found?.hint ? fault : !found}: ${rule}`;
  });
  expect(ours).toEqual(theirs);
  expect(new Set(theirs.map(line => line.split(':')[0])).size).toBe(3);
});

it('accepts the values that the API server accepts', async () => {
  const widget = await install('Shape', fieldsOf(ON_CREATION));
  const cases = ON_CREATION.flatMap(([, ...values], at) =>
    values.map(value => [widget.manifestOf({ [`f${at}`]: value })]),
  );
  expect(await differences(widget, cases)).toEqual([]);
});

it('accepts the metadata and status that the API server accepts', async () => {
  const widget = await install('Plain', {});
  const cases = [
    ...['a.b', 'a'.repeat(253), 'a'.repeat(254), 'a..b', 'A', 'a:b'].map(
      name => ({ metadata: { name } }),
    ),
    ...[
      { namespace: 'a' },
      { finalizers: ['a.b/c'] },
      { finalizers: ['a b'] },
      { finalizers: 'a' },
      { label: {} },
    ].map(more => ({ metadata: { name: 'w', ...more } })),
    { status: {} },
    { other: 1 },
  ].map(more => [widget.manifestOf({}, more)]);
  expect(await differences(widget, cases)).toEqual([]);
});

it('accepts the updates that the API server accepts, old faults included', async () => {
  const lax = await install('Change', {
    'x-kubernetes-preserve-unknown-fields': true,
  });
  const stored = await Promise.all(
    ON_UPDATE.map(([, old], at) =>
      lax.create(
        lax.manifestOf({ [`f${at}`]: old }, { metadata: { name: `w${at}` } }),
      ),
    ),
  );
  const widget = await install('Change', fieldsOf(ON_UPDATE));
  await waitFor('the new schema to apply', async () => {
    expect(await widget.theirs(widget.manifestOf({ other: 1 }))).not.toBe('');
    return true;
  });
  const cases = ON_UPDATE.flatMap(([, , ...values], at) =>
    values.map(value => [
      widget.manifestOf(
        { [`f${at}`]: value },
        { metadata: { name: `w${at}` } },
      ),
      stored[at],
    ]),
  );
  expect(await differences(widget, cases)).toEqual([]);
});
