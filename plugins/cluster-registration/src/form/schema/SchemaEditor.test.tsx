import { fireEvent, render, screen, within } from '@testing-library/react';
import { useState } from 'react';
import { SchemaEditor } from './SchemaEditor';

function edit(
  properties,
  initial = {},
  findings = [],
  { required, ...props } = {},
) {
  const form = { spec: initial };
  function Harness() {
    const [spec, setSpec] = useState(initial);
    form.spec = spec;
    const schema = { properties: { spec: { properties, required } } };
    return (
      <form aria-label="form" onSubmit={event => event.preventDefault()}>
        <SchemaEditor
          {...props}
          spec={spec}
          onChange={setSpec}
          draft={{ findings, suggestions: props.suggestions }}
          context={{ profile: { schema } }}
        />
      </form>
    );
  }
  render(<Harness />);
  return form;
}
const press = name => fireEvent.click(screen.getByRole('button', { name }));
const type = (input, value) => fireEvent.change(input, { target: { value } });
const item = name => within(screen.getByRole('group', { name }));

const disks = {
  type: 'array',
  maxItems: 2,
  items: {
    type: 'object',
    title: 'Disk',
    properties: { name: { type: 'string' }, size: { type: 'integer' } },
  },
};

it('adds, edits and removes the items of a list', () => {
  const form = edit({ disks });
  press('Add disk');
  press('Add disk');
  expect(screen.getByRole('button', { name: 'Add disk' }).disabled).toBe(true);
  type(item('Disk 1').getByLabelText('Name'), 'a');
  type(item('Disk 2').getByLabelText('Size'), '5');
  expect(form.spec).toEqual({ disks: [{ name: 'a' }, { size: 5 }] });

  type(item('Disk 1').getByLabelText('Name'), '');
  expect(form.spec).toEqual({ disks: [{}, { size: 5 }] });
  press('Remove disk 1');
  expect(item('Disk 1').getByLabelText('Size').value).toBe('5');
  press('Remove disk 1');
  expect(form.spec).toEqual({});
});

it('keeps the order of a list whose items are ticked', () => {
  const items = { type: 'string', enum: ['first', 'second', 'third'] };
  const order = { type: 'array', default: ['third', 'first'], items };
  const form = edit({ order });
  fireEvent.click(screen.getByRole('checkbox', { name: 'second' }));
  expect(form.spec).toEqual({ order: ['third', 'first', 'second'] });
  fireEvent.click(screen.getByRole('checkbox', { name: 'first' }));
  expect(form.spec).toEqual({ order: ['third', 'second'] });
  expect(screen.getByText(/In this order: third, second\./)).toBeTruthy();
});

it("shows an item's error at its field alone", () => {
  edit({ disks }, { disks: [{}, {}] }, [
    { severity: 'error', path: 'spec.disks[1].size', message: 'Too small.' },
  ]);
  expect(screen.getByText('Too small.')).toBe(
    item('Disk 2').getByText('Too small.'),
  );
});

it("edits a list's default, and keeps a number in a list of text as text", () => {
  const form = edit({
    zones: { type: 'array', items: { type: 'string' }, default: ['a', 'b'] },
  });
  type(item('Zones item 2').getByRole('textbox'), '1');
  expect(form.spec).toEqual({ zones: ['a', '1'] });
});

it('reads a free-form part as YAML, and keeps what is being typed', () => {
  const form = edit({
    values: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
  });
  const input = screen.getByLabelText('Values');
  type(input, 'a: [1');
  expect(screen.queryByText(/not YAML yet/)).not.toBeNull();
  type(input, 'a: [1, "2"] # both\nb: {c: true}');
  expect(form.spec).toEqual({ values: { a: [1, '2'], b: { c: true } } });
  expect(input.value).toContain('# both');
  type(input, '');
  expect(form.spec).toEqual({});
});

it('does not ask for what Crossplane fills in', () => {
  edit({ crossplane: { type: 'object' } });
  expect(screen.queryByLabelText('Crossplane')).toBeNull();
});

const text = { type: 'string' };
const object = (properties, more = {}) => ({
  type: 'object',
  properties,
  ...more,
});
// By the label element alone: a select is also named after its value.
const field = title =>
  document.getElementById(
    screen.getByText(title, { selector: 'label[for]' }).htmlFor,
  );
const labels = () =>
  [...document.querySelectorAll('label[for]')].map(label =>
    label.textContent.replace(/\s/g, ''),
  );
function select(label, option) {
  fireEvent.mouseDown(field(label));
  fireEvent.click(
    screen.getAllByText(option, { selector: '[role=option]' }).pop(),
  );
}
const open = title =>
  fireEvent.click(screen.getByText(title, { selector: 'p' }));

it('asks first for what leads and what is required, and renders the rest on demand', () => {
  const git = object({ branch: text, url: text }, { required: ['url'] });
  const form = edit(
    {
      a: text,
      git,
      region: text,
      size: { ...text, default: 's' },
      tls: object({ key: { ...text, default: 'k' } }),
    },
    {},
    [],
    { required: ['git', 'region', 'size'], lead: ['git.url'] },
  );
  expect(labels()).toEqual(['URL*', 'Region*']);
  open('More settings');
  expect(labels()).toEqual(['URL*', 'Region*', 'A', 'Size', 'Branch']);
  open('TLS');
  expect([field('Size').placeholder, field('Key').placeholder]).toEqual([
    's',
    'k',
  ]);
  expect(form.spec).toEqual({});
  fireEvent.click(screen.getByLabelText('Include TLS with nothing set'));
  expect(form.spec).toEqual({ tls: {} });
});

it('folds a required field that the profile answers', () => {
  edit({ id: text, region: text }, {}, [], {
    required: ['id', 'region'],
    lead: ['region'],
    inherited: { id: 'a' },
  });
  expect(labels()).toEqual(['Region*']);
});

it('marks what is missing once the person tries to go on, and opens a fold with an error', () => {
  edit(
    {
      git: object({ url: text }, { required: ['url'] }),
      tls: object({ key: text }),
    },
    {},
    [
      {
        severity: 'error',
        code: 'missing-field',
        path: 'spec.git',
        message: 'Required.',
      },
      {
        severity: 'error',
        code: 'rule',
        path: 'spec.tls.key',
        message: 'Wrong.',
      },
    ],
    { required: ['git'] },
  );
  const invalid = () =>
    ['URL', 'Key'].map(each => field(each).getAttribute('aria-invalid'));
  expect(invalid()).toEqual(['false', 'true']);
  fireEvent.submit(screen.getByRole('form'));
  expect(invalid()).toEqual(['true', 'true']);
});

it.each([
  [
    { 'x-kubernetes-int-or-string': true },
    { 1: 1, '"1"': '1', '10%': '10%', '01': '01' },
  ],
  [{ type: 'number' }, { 0: 0, '1.50': 1.5, '1.': '1.' }],
  [text, { '1.30': '1.30', '""': '', '"a"': '"a"', '': undefined }],
])('reads what is typed for %j', (schema, meanings) => {
  const form = edit({ value: schema });
  for (const [typed, value] of Object.entries(meanings)) {
    type(field('Value'), typed);
    expect([field('Value').value, form.spec.value]).toEqual([typed, value]);
  }
});

it('shows the text "1" apart from the number, and keeps the types of choices', () => {
  const form = edit(
    {
      port: { 'x-kubernetes-int-or-string': true },
      on: { type: 'boolean' },
      mode: { ...text, enum: ['', '1'] },
      count: { type: 'integer', enum: [0, 1] },
    },
    { port: '1' },
  );
  expect(field('Port').value).toBe('"1"');
  select('On', 'No');
  select('Mode', '""');
  select('Count', '0');
  expect(form.spec).toEqual({ port: '1', on: false, mode: '', count: 0 });
});

it.each([
  { maxProperties: 1 },
  { oneOf: ['aws', 'vault', 'url'].map(key => ({ required: [key] })) },
])(
  'F1: offers a union as one choice, and drops the answers to the last (%#)',
  union => {
    const provider = object(
      {
        aws: object({ region: text }),
        vault: object({ path: text }),
        url: text,
      },
      union,
    );
    const form = edit({ provider }, {}, [], { required: ['provider'] });
    select('Provider', 'AWS');
    type(field('Region'), 'eu');
    type(field('Region'), '');
    expect(form.spec).toEqual({ provider: { aws: {} } });
    type(field('Region'), 'eu');
    select('Provider', 'URL');
    expect([labels(), form.spec]).toEqual([['Provider*', 'URL*'], {}]);
    type(field('URL'), 'a');
    expect(form.spec).toEqual({ provider: { url: 'a' } });
  },
);

it('edits a map of objects under any key', () => {
  const form = edit({
    pools: {
      type: 'object',
      additionalProperties: object({ size: { type: 'integer' } }),
    },
  });
  for (const key of ['a.b/c', 'constructor']) {
    type(screen.getByLabelText('Pools: new key'), key);
    press('Add to pools');
  }
  type(item('Pools: a.b/c').getByLabelText('Size'), '0');
  type(item('Pools: constructor').getByLabelText('Size'), '1');
  type(item('Pools: constructor').getByLabelText('Size'), '');
  expect(JSON.stringify(form.spec)).toBe(
    '{"pools":{"a.b/c":{"size":0},"constructor":{}}}',
  );
  press('Pools: remove a.b/c');
  press('Pools: remove constructor');
  expect(form.spec).toEqual({});
});

it("keeps the rest of an object's default when one of its fields is set", () => {
  const versions = object(
    { flux: text, helm: text },
    { default: { flux: '2', helm: '3' } },
  );
  const form = edit({ versions }, {}, [], { required: ['versions'] });
  expect(field('Helm').placeholder).toBe('3');
  type(field('Flux'), '4');
  expect(form.spec).toEqual({ versions: { flux: '4', helm: '3' } });
});

it('can overrule a default with null or with an empty list', () => {
  const form = edit({
    limit: { ...text, nullable: true, default: 'a' },
    zones: { type: 'array', items: text, default: ['a'] },
  });
  fireEvent.click(screen.getByLabelText('Set Limit to null'));
  press('Remove zones item 1');
  expect(form.spec).toEqual({ limit: null, zones: [] });
});

it('keeps the lines of pasted text, and offers suggestions', () => {
  const suggestions = { 'spec.module': [{ value: 'git::a', note: '' }] };
  const form = edit({ module: text }, {}, [], { suggestions });
  expect(field('Module').list.options[0].value).toBe('git::a');
  fireEvent.paste(field('Module'), {
    clipboardData: { getData: () => 'a {\r\n}\r\n' },
  });
  expect(form.spec).toEqual({ module: 'a {\n}\n' });
  expect(document.activeElement.tagName).toBe('TEXTAREA');
});

it('shows a free-form value as YAML, and takes none that Kubernetes would misread', () => {
  const anything = { 'x-kubernetes-preserve-unknown-fields': true };
  const form = edit({ values: anything }, { values: { a: { b: '1.30' } } });
  expect(field('Values').value).toBe('a:\n  b: "1.30"');
  type(field('Values'), 'on: a');
  expect([field('Values').validity.valid, form.spec]).toEqual([
    false,
    { values: { a: { b: '1.30' } } },
  ]);
});

it('locks a field, and all inside it, with the reason', () => {
  const spec = { disks: [{ name: 'a' }], region: 'eu' };
  edit({ disks, region: text }, spec, [], {
    previous: spec,
    locked: { disks: 'Disks stay.' },
  });
  expect([field('Name').disabled, field('Region').disabled]).toEqual([
    true,
    false,
  ]);
  expect(screen.getAllByText('Disks stay.')).not.toEqual([]);
  expect(screen.queryByRole('button', { name: 'Remove disk 1' })).toBeNull();
});
