import type { JsonObject } from '@backstage/types';
import kebabCase from 'lodash/kebabCase';
import { formatPath } from '../../findings/fieldPath';
import { writeYaml } from '../../manifest/writeYaml';
import type { Schema } from '../../schema/Schema';
import { isSecretName } from '../declared/findSecrets';
import type { ProfileData } from '../Profile';
import type { SchemaSource } from './ProfileDefinition';

const MAX_LEAD = 10;
const MAX_SUSPECTS = 20;
const UNKNOWN_HEALTH = `
No such condition is known for this kind. Unless it reports Ready, Available or
status.ready, it is shown as "Exists", and never as ready. List its conditions
under healthy, or values under healthyWhen, as in { status.phase: Running }.`;

/** The required fields that have no default, as deep as they are required. */
function mustBeAnswered(schema: Schema, segments: string[]): string[] {
  return (schema.required ?? []).flatMap(key => {
    const child = schema.properties?.[key];
    if (!child || child.default !== undefined) {
      return [];
    }
    return child.required?.length
      ? mustBeAnswered(child, [...segments, key])
      : formatPath([...segments, key]);
  });
}

function suspectedSecrets(schema: Schema, path: string): string[] {
  if (schema.items) {
    return suspectedSecrets(schema.items, `${path}[*]`);
  }
  return Object.entries(schema.properties ?? {}).flatMap(([key, child]) => {
    const inside = path + formatPath(['_', key]).slice(1);
    return child.type === 'string' && isSecretName(key)
      ? inside
      : suspectedSecrets(child, inside);
  });
}

function comment(text: string): string {
  return `${text.trimEnd().replace(/^/gm, '# ')}\n`;
}

/** An id for a kind, which none of the `others` has. */
export function idFor(
  { group, kind }: ProfileData['type'],
  others: readonly ProfileData[],
): string {
  const id = kebabCase(kind);
  const isTaken = others.some(profile => profile.id === id);
  return (isTaken ? `${group.split('.').slice(0, 2).join('-')}-${id}` : id)
    .slice(0, 48)
    .replace(/-+$/, '');
}

/** Writes a profile's defaults out as YAML, with comments on what to add. */
export function draftDefinition(
  { id, noun, schema, status }: ProfileData,
  source: SchemaSource,
): string {
  const spec = schema.properties?.spec ?? {};
  const lead = mustBeAnswered(spec, ['spec']).slice(0, MAX_LEAD);
  const suspects = suspectedSecrets(spec, 'spec').slice(0, MAX_SUSPECTS);
  const { facts, healthy } = status;
  const examples: JsonObject = {
    [lead[0] ?? 'spec.example']: {
      immutable: 'Say here why it cannot change.',
    },
    ...Object.fromEntries(
      suspects.map(path => [path, { secret: 'Refer to a Secret instead.' }]),
    ),
  };
  return [
    comment(
      'Only id and schema are needed. docs/profiles.md lists every key.',
    ) + writeYaml({ id, schema: source, noun }),
    comment('The fields that the form asks for first.') + writeYaml({ lead }),
    comment(
      `Help, limits and locks for single fields.${suspects.length ? ' By their names, some may hold secrets.' : ''}\n${writeYaml({ fields: examples })}`,
    ),
    comment(
      `What the card shows, and the conditions that mean healthy.${healthy.length ? '' : UNKNOWN_HEALTH}`,
    ) + writeYaml({ status: { facts, healthy } }),
  ].join('\n');
}
