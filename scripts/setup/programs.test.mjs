import { expect, it } from '@jest/globals';
import { condaSpecs } from './programs.mjs';

it('reads the dependencies and no other list', () => {
  const text =
    'channels:\n  - a\ndependencies:\n  # why\n  - b=1.2 # why\n\n  - c\nother:\n  - d\n';
  expect(condaSpecs(text)).toEqual(['b=1.2', 'c']);
});

it('refuses a line that it would misread', () => {
  expect(() => condaSpecs('dependencies:\n  - pip:\n      - x\n')).toThrow(
    "found '- pip:'",
  );
});
