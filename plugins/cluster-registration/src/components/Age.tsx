import { useApiHolder } from '@backstage/core-plugin-api';
import { appLanguageApiRef } from '@backstage/frontend-plugin-api';
import memoize from 'lodash/memoize';

const UNITS: [Intl.RelativeTimeFormatUnit, number][] = [
  ['year', 365 * 86_400],
  ['month', 30 * 86_400],
  ['day', 86_400],
  ['hour', 3_600],
  ['minute', 60],
];

// Making these is slow, and the card renders for every change.
const formatsFor = memoize((language: string) => ({
  relative: new Intl.RelativeTimeFormat(language),
  exact: new Intl.DateTimeFormat(language, {
    dateStyle: 'medium',
    timeStyle: 'long',
  }),
}));

/** Such as "3 minutes ago", in the user's language, with the exact time on hover. */
export function Age({ at }: { at: string | number }): JSX.Element | null {
  const language = useApiHolder()
    .get(appLanguageApiRef)
    ?.getLanguage().language;
  const time = new Date(at);
  if (Number.isNaN(time.getTime())) {
    return null;
  }
  const { relative, exact } = formatsFor(language ?? 'en');
  // A server's clock may be ahead of ours.
  const seconds = Math.max(1, (Date.now() - time.getTime()) / 1000);
  const [unit, size] = UNITS.find(([, each]) => seconds >= each) ?? [
    'second',
    1,
  ];
  return (
    <time dateTime={time.toISOString()} title={exact.format(time)}>
      {relative.format(-Math.floor(seconds / size), unit)}
    </time>
  );
}
