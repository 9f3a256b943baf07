import { describeSummary } from './describeStatus';

const diagnosis = {
  summary: 'It is wrong.',
  certainty: 'certain',
  fixer: 'platform',
  nextStep: 'Mend it.',
};

it.each([
  [{ explanation: 'Ours.', message: 'Its own.' }, 'Ours. Its own.'],
  [{ diagnosis }, 'It is wrong. For the platform team: Mend it.'],
  [
    {
      diagnosis: {
        ...diagnosis,
        certainty: 'likely',
        fixer: 'owner',
        message: 'boom',
      },
    },
    'It is wrong. This is likely, not certain. (boom) For its owner: Mend it.',
  ],
  [
    { warnings: [diagnosis] },
    'Warning: It is wrong. For the platform team: Mend it.',
  ],
])('describes %j', (summary, expected) => {
  expect(describeSummary({ label: 'Phase', ...summary })).toBe(
    `Phase. ${expected}`,
  );
});
