import { namesRepository } from './namesRepository';

it.each([
  [{ repository: { full_name: 'Platform/Fleet' } }, true],
  [
    {
      repository: { name: 'fleet' },
      project: { path_with_namespace: 'org/platform/fleet' },
    },
    true,
  ],
  [{ repository: { full_name: 'form/fleet' } }, false],
  [{ repository: { full_name: '' } }, false],
  [{ repository: { full_name: 7 } }, false],
  [null, false],
])('takes %j for our repository: %s', (payload, expected) => {
  expect(
    namesRepository(payload, 'https://git.example.org/org/platform/fleet'),
  ).toBe(expected);
});
