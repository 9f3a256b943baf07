import { parseChangeRequest } from './changeRequestSchema';
import { parseCreateRequest } from './createRequestSchema';
import { parseResourcesQuery } from './pageSchema';

it('reads a filter as people type it', () => {
  const filter = { label: 'env=dev', phase: ['ready'], search: 'a b' };
  expect(parseChangeRequest({ filter })).toEqual({
    filter: { label: ['env=dev'], phase: ['Ready'], search: 'a b' },
  });
});

it.each([
  [
    { filter: { labels: 'a=b' } },
    'filter: There is no filter "labels". Did you mean "label"?',
  ],
  [
    { filter: { pool: 10.3 } },
    'filter: The filter pool takes text, or a list of texts. Put a value such as 10.30 in quotes.',
  ],
  [
    { filter: { label: 'env' } },
    'filter: The label "env" needs a key and a value, as in env=dev.',
  ],
  [
    { filter: null },
    'filter: A filter must be an object, such as { "label": "env=dev" }.',
  ],
  [{ patch: [] }, 'patch: Invalid input: expected object, received array.'],
  [
    { patch: JSON.parse('{"__proto__":1}') },
    'patch.__proto__: Is not allowed.',
  ],
  [{ waveSize: 0 }, 'waveSize: Number must be greater than or equal to 1.'],
  [{ force: true }, 'request: Unrecognized key: "force".'],
])('refuses the change %j', (body, message) => {
  expect(() => parseChangeRequest(body)).toThrow(new Error(message));
});

it('leaves a missing name and owner to the plan', () => {
  expect(parseCreateRequest({})).toEqual({ name: '', owner: '' });
});

it('reads a page, and refuses a count that is not one', () => {
  const parse = text => parseResourcesQuery(new URLSearchParams(text));
  expect(parse('sort=-pool&limit=5&owner=a&owner=b')).toEqual({
    filter: { owner: ['a', 'b'] },
    sort: 'pool',
    reversed: true,
    limit: 5,
  });
  expect(() => parse('offset=')).toThrow('The offset must be a whole number');
  expect(() => parse('limit=1e3')).toThrow('The limit must be a whole number');
});
