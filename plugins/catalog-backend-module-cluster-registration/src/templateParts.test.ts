import { parametersFor } from './templateParts';

it('gives the review no row that may stay empty', () => {
  const rows = parametersFor('widget')[1].properties.summary.properties;
  expect(
    Object.keys(rows).filter(
      // The form fills in an empty list for a row that has the type.
      key => rows[key].type && rows[key]['ui:backstage']?.review.show !== false,
    ),
  ).toEqual(['settings', 'next']);
});
