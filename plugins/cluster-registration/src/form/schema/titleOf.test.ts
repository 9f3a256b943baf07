import { titleOutOfPlace } from './titleOf';

it.each([
  [['issuerRef', 'name'], 'Issuer Ref Name'],
  [['network', 'id'], 'Network ID'],
  [['git', 'url'], 'URL'],
  [['name'], 'Name'],
])('calls the leading field %j "%s"', (path, title) => {
  expect(titleOutOfPlace(path)).toBe(title);
});
