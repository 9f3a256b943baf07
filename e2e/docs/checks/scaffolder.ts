import Ajv from 'ajv';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { type Block, root } from '../pages';

/** Loaded on demand: Playwright reads this file in every run, and the scaffolder is large. */
export function loadActions() {
  const folder =
    'plugins/scaffolder-backend-module-cluster-registration/src/actions';
  return ['Registration', 'Change', 'Import', 'Decommission']
    .map(name => `create${name}Action`)
    .map(name => require(join(root, folder, name))[name]({}));
}

function validate(schema: object, value: unknown): void {
  const ajv = new Ajv({ strict: false, allErrors: true, verbose: true });
  ajv.validate(schema, value);
  // An expression's type is known only when the template runs.
  const errors = (ajv.errors ?? []).filter(
    ({ data }) => !(typeof data === 'string' && data.includes('${{')),
  );
  assert(errors.length === 0, ajv.errorsText(errors));
}

/** Each step's input fits the schema of its action. */
export function checkSteps({ text }: Block): void {
  const actions = loadActions();
  for (const { action, input } of parse(text).steps) {
    const found = actions.find(({ id }) => id === action);
    assert(found, `There is no action ${action}.`);
    validate({ ...found.schema.input, additionalProperties: false }, input);
  }
}

/** The values fit every page of the template that the mark names. */
export function checkValues({ text, marks }: Block): void {
  const file = join(root, 'templates', marks.values, 'template.yaml');
  for (const page of parse(readFileSync(file, 'utf8')).spec.parameters) {
    validate(page, parse(text));
  }
}
