import { otherSettings } from './otherSettings';

it('leaves out a setting only while a fact shows its value', () => {
  const settings = [{ path: 'spec.a' }, { path: 'spec.b' }, { label: 'C' }];
  const facts = [{ path: 'spec.a', value: false }, { path: 'spec.b' }];
  expect(otherSettings(settings, facts)).toEqual(settings.slice(1));
});
