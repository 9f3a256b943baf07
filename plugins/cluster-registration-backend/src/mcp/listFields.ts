import { InputError } from '@backstage/errors';
import {
  type ProfileData,
  type Schema,
  formatPath,
  parsePath,
  suggest,
  summaryOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { pick, sortBy } from 'lodash';
import { z } from 'zod/v3';

const MAX_FIELDS = 150;
const ANY = '*';

export const field = z.object({
  path: z.string().describe('[*] stands for any item or key'),
  type: z.string().optional(),
  description: z.string().optional(),
  required: z.boolean().optional().describe('Wherever its parent is given'),
  default: z.unknown(),
  enum: z.array(z.unknown()).optional(),
  pattern: z.string().optional(),
  minimum: z.number().optional(),
  maximum: z.number().optional(),
  when: z.string().optional().describe('It has an effect only if this holds'),
  immutable: z.string().optional().describe('Why it cannot be changed later'),
  secret: z.string().optional().describe('What to do in place of setting it'),
  privileged: z.string().optional().describe('Only privileged teams may do so'),
  hasMore: z
    .boolean()
    .optional()
    .describe('Not all of its fields are listed: ask again with its path'),
});

type Node = { keys: string[]; schema: Schema; required?: boolean };

function pathOf({ keys }: Node): string {
  return formatPath(keys).replaceAll(`["${ANY}"]`, '[*]');
}

function childrenOf({ keys, schema }: Node): Node[] {
  const { properties = {}, required, items, additionalProperties } = schema;
  const named = Object.entries(properties).map(([key, child]) => ({
    keys: [...keys, key],
    schema: child,
    required: required?.includes(key) || undefined,
  }));
  const each = items ?? additionalProperties;
  return typeof each === 'object'
    ? [...named, { keys: [...keys, ANY], schema: each }]
    : named;
}

function find(schema: Schema, path: string): Node {
  let node: Node = { keys: [], schema };
  for (const segment of parsePath(path)) {
    const children = childrenOf(node);
    const names = children.map(({ keys }) => keys[keys.length - 1]);
    const index = names.includes(`${segment}`)
      ? names.indexOf(`${segment}`)
      : names.indexOf(ANY);
    if (index < 0) {
      throw new InputError(
        `path: ${pathOf(node) || 'The manifest'} has no field ${JSON.stringify(segment)}. ${suggest(`${segment}`, names)}`,
      );
    }
    node = children[index];
  }
  return node;
}

/** The field at a path and those under it, the nearest first, as many as fit. A provider's kind has thousands. */
export function listFields(
  { schema, fields = {} }: Pick<ProfileData, 'schema' | 'fields'>,
  path: string,
): z.infer<typeof field>[] {
  const shownIn = (node: Node): Node[] =>
    childrenOf(node).filter(child => !fields[pathOf(child)]?.hidden);
  const root = find(schema, path);
  const listed = [root];
  const cut = new Set<Node>();
  // The list grows as it is walked. The root's own fields could be had in no other way.
  for (const node of listed) {
    const children = shownIn(node);
    if (node === root || listed.length + children.length <= MAX_FIELDS) {
      listed.push(...children);
    } else if (children.length) {
      cut.add(node);
    }
  }
  return sortBy(listed, pathOf).map(node => ({
    path: pathOf(node),
    description: summaryOf(node.schema),
    required: node.required,
    ...pick(node.schema, 'type', 'default', 'enum', 'pattern'),
    ...pick(node.schema, 'minimum', 'maximum'),
    ...pick(fields[pathOf(node)], 'default', 'when', 'immutable'),
    ...pick(fields[pathOf(node)], 'secret', 'privileged'),
    hasMore: cut.has(node) || undefined,
  }));
}
