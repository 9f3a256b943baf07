import {
  ANNOTATION_EDIT_URL,
  ANNOTATION_LOCATION,
  ANNOTATION_ORIGIN_LOCATION,
  ANNOTATION_SOURCE_LOCATION,
  ANNOTATION_VIEW_URL,
  makeValidator,
} from '@backstage/catalog-model';
import type { Config } from '@backstage/config';
import {
  type AccessEntry,
  PLUGIN_ID,
  fillIn,
  formatPath,
  isSecretName,
  parsePath,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { z } from 'zod/v3';
import { FORMATS, type Format, checkText } from './fillTemplate';

// It repeats the whole manifest, with its secrets.
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const MANAGED = [
  ANNOTATION_LOCATION,
  ANNOTATION_ORIGIN_LOCATION,
  ANNOTATION_SOURCE_LOCATION,
  ANNOTATION_VIEW_URL,
  ANNOTATION_EDIT_URL,
  'backstage.io/orphan',
  LAST_APPLIED,
];
// Some of these say where Backstage sends tokens, and what it reads with its own.
const POWERFUL_PREFIX = /(?:^|\.)(?:backstage|kubernetes)\.io\//;
const PLACEHOLDERS =
  '{name}, {namespace}, {profile}, {labels.KEY}, {annotations["KEY"]}, {spec.PATH} or {status.PATH}';
const ACCESS_TYPES: AccessEntry['type'][] = ['address', 'command', 'link'];

const { isValidLabelKey, isValidAnnotationKey } = makeValidator();

function problemOfPath(path: string): string | undefined {
  const [root, ...rest] = parsePath(path).map(String);
  const isKnown =
    (['name', 'namespace', 'profile'].includes(root) && rest.length === 0) ||
    (['labels', 'annotations'].includes(root) && rest.length === 1) ||
    (['spec', 'status'].includes(root) && rest.length > 0);
  if (!isKnown) {
    return `has {${path}}, which is none of ${PLACEHOLDERS}`;
  }
  const name = rest.filter(key => !/^\d+$/.test(key)).at(-1) ?? '';
  return mayHoldCredential(name) || name === LAST_APPLIED
    ? `has {${path}}, which may be a credential`
    : undefined;
}

/** By the name of a field, label or annotation. Crossplane's `connectionSecret` only names a Secret. */
export function mayHoldCredential(name: string): boolean {
  return (
    name !== 'connectionSecret' &&
    (isSecretName(name.replace(/[_-]/g, '')) ||
      /(?:kubeconfig|credentials?)$/i.test(name))
  );
}

/** Tries the template with harmless values. */
function problemOfTemplate(text: string, format: Format): string | undefined {
  let problem: string | undefined;
  const example = fillIn(text, {}, (_, path, before) => {
    const word = before.endsWith(':') ? '1' : 'a';
    const value = format === FORMATS.link && !before ? 'https://a' : word;
    problem ??= problemOfPath(path);
    if (format.escape && format.escape(value, before) === undefined) {
      problem ??= `has {${path}} where a value cannot be quoted`;
    }
    return value;
  });
  if (/{\s*[a-z]/i.test(example)) {
    problem ??= `has braces around none of ${PLACEHOLDERS}`;
  }
  return problem ?? checkText(example, format).problem;
}

function checked(problemOf: (text: string) => string | undefined | false) {
  return z
    .string()
    .trim()
    .min(1, 'is empty')
    .superRefine((text, context) => {
      const message = problemOf(text);
      if (message) {
        context.addIssue({ code: 'custom', message });
      }
    });
}

const template = (format: Format) =>
  checked(text => problemOfTemplate(text, format));

function problemOfAnnotation(key: string): string | false {
  // The catalog's searches ignore case.
  const lower = key.toLowerCase();
  return MANAGED.includes(lower) || lower.startsWith(`${PLUGIN_ID}/`)
    ? 'is managed by the portal, Backstage or kubectl'
    : !isValidAnnotationKey(key) && 'is no key that the catalog takes';
}

function problemOfAnnotationPattern(pattern: string): string | false {
  if (
    pattern.includes('*') &&
    (!/^[^*/]+\//.test(pattern) || POWERFUL_PREFIX.test(pattern))
  ) {
    return 'may have a * only after a prefix and its slash, and not under backstage.io or kubernetes.io';
  }
  return problemOfAnnotation(pattern.replaceAll('*', 'a'));
}

function problemOfLabel(key: string): string | false {
  return !isValidLabelKey(key) && 'is no key that the catalog takes';
}

const title = checked(text => checkText(text, FORMATS.address).problem);

const accessEntry = z
  .object({
    title,
    address: template(FORMATS.address).optional(),
    command: template(FORMATS.command).optional(),
    link: template(FORMATS.link).optional(),
  })
  .strict()
  .refine(
    entry => ACCESS_TYPES.filter(type => entry[type]).length === 1,
    `needs exactly one of ${ACCESS_TYPES.join(', ')}`,
  )
  .transform(entry => {
    const type = ACCESS_TYPES.find(each => entry[each])!;
    return { title: entry.title, type, template: entry[type]! };
  });

const entityTemplate = z
  .object({
    profiles: z.array(z.string()).nonempty('is empty').optional(),
    copyAnnotations: z.array(checked(problemOfAnnotationPattern)).default([]),
    copyLabels: z
      .array(checked(pattern => problemOfLabel(pattern.replaceAll('*', 'a'))))
      .default([]),
    annotations: z
      .record(checked(problemOfAnnotation), template(FORMATS.annotation))
      .default({}),
    labels: z
      .record(checked(problemOfLabel), template(FORMATS.label))
      .default({}),
    tags: z.array(template(FORMATS.tags)).default([]),
    links: z
      .array(
        z
          .object({
            title,
            url: template(FORMATS.link),
            icon: title.optional(),
          })
          .strict(),
      )
      .default([]),
    system: template(FORMATS.system).optional(),
    access: z.array(accessEntry).default([]),
  })
  .strict();

/** What a target adds to the entities and the cards of some profiles. */
export type EntityTemplate = z.infer<typeof entityTemplate>;

export function readEntityTemplates(
  config: Config,
  id: string,
): EntityTemplate[] {
  const { data, error } = z
    .array(entityTemplate)
    .safeParse(config.getOptional('entities') ?? []);
  if (error) {
    const [{ path, message, code }] = error.issues;
    const key = `${formatPath(['entities', ...path])} of target '${id}'`;
    const isOurs = code === 'custom' || code === 'too_small';
    throw new Error(`${key} ${isOurs ? '' : 'is wrong. '}${message}.`);
  }
  return data;
}
