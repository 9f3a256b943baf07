import type { JsonObject } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import { LineCounter } from 'yaml';
import { formatPath } from '../findings/fieldPath';
import type { Finding } from '../findings/Finding';
import { errorAt } from '../findings/findings';
import { normalize } from '../manifest/normalize';
import { parseDocuments } from '../manifest/parseDocuments';
import { readYaml } from '../manifest/readYaml';
import type { Schema } from '../schema/Schema';
import { DocumentEditor, type EditStep } from './DocumentEditor';
import { applySplices, disjoint } from './splices';
import { hasEntries } from './ValueWriter';

export type Edited =
  | { text: string; problem?: undefined }
  | { text?: undefined; problem: Finding };

// Each pass reads the document again, and the middle of a list takes one for each item.
const MIN_PASSES = 12;
const MAX_REREAD = 500_000;

function tooManyEdits({ path }: EditStep): Edited {
  const list = path.slice(0, typeof path.at(-1) === 'number' ? -1 : undefined);
  return {
    problem: errorAt(
      formatPath(list),
      'too-large',
      'Too many items would be added, removed or moved in the middle of this list.',
      'Change fewer at a time, or edit the file by hand.',
    ),
  };
}

function cannotEdit(step: EditStep): Edited {
  const message =
    'shared' in step
      ? `The file shares this value with other fields through ${step.shared}, so it cannot change alone.`
      : 'The file writes this in a way that cannot be changed without touching other fields.';
  const hint =
    'Edit the file by hand, or write the value out in plain YAML first.';
  return {
    problem: errorAt(formatPath(step.path), 'cannot-edit', message, hint),
  };
}

/**
 * Makes the text of one document say `wanted`, in a few passes. The result
 * is read back after each, so a construct that the editor gets wrong is refused and
 * never written wrong.
 */
export function rewriteDocument(
  raw: string,
  value: JsonObject,
  wanted: JsonObject,
  schema?: Schema,
): Edited {
  let [text, now] = [raw, value];
  for (let count = 1; !isEqual(now, wanted); count++) {
    if (!hasEntries(now)) {
      // A new entry takes its place and style from a neighbour.
      return cannotEdit({ path: [], splices: [] });
    }
    const source = normalize(text);
    const [document] = parseDocuments(source, new LineCounter(), true);
    const steps = new DocumentEditor(document, source, schema).steps(
      now,
      wanted,
    );
    const step = steps.find(each => !('splices' in each)) ?? steps[0];
    if ('problem' in step) {
      return { problem: { ...step.problem, path: formatPath(step.path) } };
    }
    if ('shared' in step) {
      return cannotEdit(step);
    }
    if (count > Math.max(MIN_PASSES, MAX_REREAD / text.length)) {
      return tooManyEdits(step);
    }
    const groups = steps.flatMap(each =>
      'splices' in each ? [each.splices] : [],
    );
    text = applySplices(text, disjoint(groups));
    const { documents, findings } = readYaml(text);
    if (
      findings.length > 0 ||
      documents.length !== 1 ||
      isEqual(documents[0].value, now)
    ) {
      return cannotEdit(step);
    }
    now = documents[0].value;
  }
  return { text };
}
