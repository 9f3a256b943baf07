import type { JsonObject } from '@backstage/types';
import intersectionBy from 'lodash/intersectionBy';
import type { Finding } from '../findings/Finding';
import { touching } from '../manifest/touching';
import type { UnknownField } from './types';
import { withValuesFrom } from './withValuesFrom';

/** The findings of a check that hold both with the unknown fields as they are written, and without them. */
export function despiteUnknown(
  document: JsonObject,
  unknown: UnknownField[],
  check: (document: JsonObject) => Finding[],
): Finding[] {
  const isUnknown = touching(unknown);
  return unknown.length === 0
    ? check(document)
    : intersectionBy(
        check(document),
        check(withValuesFrom(document, unknown, {})),
        ({ code, path }) => `${code} ${path}`,
      ).filter(finding => !isUnknown(finding));
}
