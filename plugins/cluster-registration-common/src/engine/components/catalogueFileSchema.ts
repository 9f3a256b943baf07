import { KubernetesValidatorFunctions as Kubernetes } from '@backstage/catalog-model';
import { z } from 'zod/v3';

export const CATALOGUE_LIMITS = {
  groups: 50,
  components: 300,
  settings: 300,
  /** As JSON. It travels in an annotation, and Kubernetes takes 256 KiB of those. */
  bytes: 200_000,
} as const;

// Ids become fields of an XRD, whose rules are CEL, and keys of objects here.
const UNUSABLE_IDS = [
  ...'as break const continue else false for function if import in let loop namespace null package return true var void while'.split(
    ' ',
  ),
  ...Object.getOwnPropertyNames(Object.prototype),
];
const ID = '[a-z][A-Za-z0-9]{0,62}';
const usable = (name: string): boolean =>
  name.split('.').every(part => !UNUSABLE_IDS.includes(part));
const UNUSABLE = 'This word is reserved, so it cannot be a field’s name.';

const id = z
  .string()
  .regex(
    new RegExp(`^${ID}$`),
    'An id becomes a field’s name. Use up to 63 letters and digits, starting in lower case, as in certManager.',
  )
  .refine(usable, UNUSABLE);
const settingPath = z
  .string()
  .regex(
    new RegExp(`^${ID}([.]${ID})?$`),
    'Use a name of letters and digits that starts in lower case, or two with a dot, as in vault.pkiPath.',
  )
  .refine(usable, UNUSABLE);
const key = z
  .string()
  .refine(
    Kubernetes.isValidLabelKey,
    'This is not a valid key. Use up to 63 letters, digits, "-", "_" and ".", after an optional prefix such as example.org/.',
  );
const labelValue = z
  .string()
  .min(1)
  .refine(
    Kubernetes.isValidLabelValue,
    'This is not a valid label value. Use up to 63 letters, digits, "-", "_" and ".".',
  );
const title = z.string().min(1).max(100).optional();
const description = z.string().max(1000).optional();
const names = z.array(z.string().min(1).max(253)).max(300);
const scalar = z.union([z.string().max(4096), z.number(), z.boolean()]);

const switchKeys = {
  values: z
    .union([
      z.literal('presence'),
      z.object({ enabled: labelValue, disabled: labelValue }).strict(),
    ])
    .optional()
    .describe(
      'The label’s values, if not "true" and "false". With "presence", only whether it exists counts.',
    ),
  reserved: z
    .boolean()
    .optional()
    .describe('Refuses the key as a plain label or annotation.'),
};

const needKeys = { value: z.string().optional(), title, description };
const need = z.union([
  z.string(),
  z.object({ label: key, ...needKeys }).strict(),
  z.object({ annotation: key, ...needKeys }).strict(),
]);

const component = z
  .object({
    label: key.describe('The label that its ApplicationSets select on.'),
    title,
    description,
    mode: z
      .enum(['opt-in', 'opt-out'])
      .optional()
      .describe(
        'opt-in, the default: selected when its label says on. opt-out: selected unless it says off.',
      ),
    umbrella: z
      .boolean()
      .optional()
      .describe('false if it is selected without its group’s label.'),
    ...switchKeys,
    gates: z
      .array(key)
      .max(10)
      .optional()
      .describe('More labels that must exist. They are written with it.'),
    requires: names.optional().describe('Ids, as in network.certManager.'),
    excludes: names.optional().describe('Ids. One side is enough.'),
    needs: z
      .array(need)
      .max(20)
      .optional()
      .describe('What the cluster must have.'),
    applicationSets: names.optional(),
    readsLabels: z
      .array(key)
      .max(20)
      .optional()
      .describe(
        'Other components’ labels, whose values its ApplicationSets read.',
      ),
    whenSwitchedOff: z
      .enum(['deleted', 'left-running', 'unknown'])
      .optional()
      .describe('What becomes of its workloads.'),
    maxNameLength: z
      .number()
      .int()
      .min(1)
      .max(253)
      .optional()
      .describe('The longest cluster name that it works with.'),
    retired: z
      .union([z.boolean(), z.string().min(1).max(1000)])
      .optional()
      .describe('No longer offered. Text says what to use instead.'),
  })
  .strict();

const group = z
  .object({
    title,
    description,
    label: key.optional().describe('The umbrella label.'),
    ...switchKeys,
    folded: z.boolean().optional().describe('Starts closed in the form.'),
    components: z.record(id, component),
  })
  .strict();

const setting = z
  .object({
    annotation: key,
    title,
    description,
    readBy: names
      .optional()
      .describe('Component ids. Without any, it is for every cluster.'),
    required: z
      .union([
        z.boolean(),
        names,
        z.object({ setting: z.string(), is: scalar }).strict(),
      ])
      .optional()
      .describe(
        'true, the ids of the components that fail without it, or a condition.',
      ),
    default: scalar
      .optional()
      .describe('What the ApplicationSets assume. It is never written.'),
    type: z.enum(['string', 'integer', 'boolean']).optional(),
    format: z
      .enum(['name', 'host', 'word'])
      .optional()
      .describe(
        'A resource’s name, a host name, or text without quotes and spaces.',
      ),
    enum: z.array(z.string().min(1).max(253)).min(1).max(100).optional(),
    pattern: z.string().max(500).optional().describe('In RE2’s syntax.'),
    maxLength: z.number().int().min(1).max(4096).optional(),
    minimum: z.number().int().optional(),
    maximum: z.number().int().optional(),
    reserved: switchKeys.reserved,
  })
  .strict();

/** The platform team's file. */
export const catalogueFileSchema = z
  .object({
    groups: z.record(id, group),
    settings: z.record(settingPath, setting).optional(),
    settingGroups: z
      .record(id, z.object({ title, description }).strict())
      .optional()
      .describe('Words for the part of settings’ names before the dot.'),
    provided: z
      .object({
        labels: z.array(key).max(300).optional(),
        annotations: z.array(key).max(300).optional(),
      })
      .strict()
      .optional()
      .describe('What something else puts on every cluster’s Secret.'),
    ignoredSets: names
      .optional()
      .describe('ApplicationSets that are no component, on purpose.'),
  })
  .strict();

export type CatalogueFile = z.infer<typeof catalogueFileSchema>;
export type GroupEntry = z.infer<typeof group>;
export type ComponentEntry = z.infer<typeof component>;
export type SettingEntry = z.infer<typeof setting>;
