import type { JsonObject, JsonValue } from '@backstage/types';
import { formatPath } from '../findings/fieldPath';
import type { Finding } from '../findings/Finding';
import { errorAt, quote, suggest } from '../findings/findings';
import { fieldsOfPatch } from '../manifest/fields';
import { isJsonObject } from '../manifest/json';
import type {
  InheritedValues,
  PlatformComponent,
  WithComponents,
} from './Catalogue';
import { componentsOn } from './labels';
import { type Switched, setComponents } from './switchComponent';

const MAX_FINDINGS = 20;

/** By its id, or by the last part of that if no other has it. */
function find(
  name: string,
  all: PlatformComponent[],
): PlatformComponent | Finding {
  const found = all.filter(({ id, key }) => name === id || name === key);
  if (found.length === 1) return found[0];
  const path = formatPath(['components', ...name.split('.')]);
  const known = all.map(({ id, key }) => (name.includes('.') ? id : key));
  return found.length > 1
    ? errorAt(
        path,
        'invalid-value',
        `Several components are called ${quote(name)}.`,
        `Write ${found.map(({ id }) => id).join(' or ')}.`,
      )
    : errorAt(
        path,
        'unknown-field',
        `There is no component ${quote(name)}.`,
        all.length ? suggest(name, known) : 'This kind has none.',
      );
}

/**
 * Carries out a request's `components`, which is spelt alike for every kind: true or
 * false by name. Nothing else is switched, so what a component builds on has to be named too.
 */
export function switchByName(
  profile: WithComponents,
  manifest: JsonObject,
  switches: JsonValue | undefined,
  inherited?: InheritedValues,
): Switched & { findings: Finding[] } {
  if (switches === undefined) return { manifest, edits: [], findings: [] };
  const all = profile.components?.catalogue.components ?? [];
  const wanted = new Set(componentsOn(profile, manifest, inherited));
  const named = new Set<PlatformComponent>();
  const findings: Finding[] = [];
  const fields = isJsonObject(switches)
    ? fieldsOfPatch(switches)
    : [{ segments: [], value: null }];
  for (const { segments, value } of fields) {
    if (findings.length === MAX_FINDINGS) break;
    const path = formatPath(['components', ...segments]);
    const found =
      typeof value === 'boolean'
        ? find(segments.join('.'), all)
        : errorAt(path, 'wrong-type', 'Give true or false for each component.');
    if ('severity' in found) {
      findings.push(found);
    } else if (named.has(found)) {
      findings.push(errorAt(path, 'duplicate', `${found.id} is named twice.`));
    } else {
      named.add(found);
      wanted[value ? 'add' : 'delete'](found);
    }
  }
  return {
    ...setComponents(profile, manifest, [...wanted], inherited),
    findings,
  };
}
