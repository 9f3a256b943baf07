import { fireEvent, render, screen, within } from '@testing-library/react';
import { useState } from 'react';
import { SchemaEditor } from './SchemaEditor';

function edit(properties, initial = {}, findings = []) {
  const form = { spec: initial };
  function Harness() {
    const [spec, setSpec] = useState(initial);
    form.spec = spec;
    const schema = { properties: { spec: { properties } } };
    return (
      <SchemaEditor
        spec={spec}
        onChange={setSpec}
        draft={{ findings }}
        context={{ profile: { schema } }}
      />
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
