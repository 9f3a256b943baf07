import { parametersFor } from './templateParts';

it('reviews only the rows that a configured profile can fill', () => {
  const rows = parametersFor('widget')[1].properties.summary.properties;
  expect(
    Object.keys(rows).filter(
      key => rows[key]['ui:backstage']?.review.show !== false,
    ),
  ).toEqual(['settings', 'next']);
});
