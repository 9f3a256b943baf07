import type {
  Catalogue,
  PlatformComponent,
} from '../../../engine/components/Catalogue';
import type { SchemaRule } from '../../../engine/schema/Schema';
import { LABEL_SYNTAX } from '../constants';

// A catalogue's ids, keys and label values have no character that CEL would need escaped.

function noKeyWhere(test: string, complaint: string): SchemaRule {
  return {
    rule: `!self.exists(k, ${test})`,
    message: `A key ${complaint}`,
    messageExpression: `'The key "' + self.filter(k, ${test})[0] + '" ${complaint}'`,
  };
}

function noKeyIn(keys: readonly string[], complaint: string): SchemaRule[] {
  const list = keys.map(key => `'${key}'`).join(', ');
  return keys.length > 0 ? [noKeyWhere(`k in [${list}]`, complaint)] : [];
}

/** The rules for `spec.labels` or `spec.annotations`. */
export function keyRules(
  typedKeys: readonly string[],
  typedFields: string,
  operatorKeys: readonly string[],
): SchemaRule[] {
  return [
    noKeyWhere(
      `!k.matches('${LABEL_SYNTAX.key}') || k.indexOf('/') > 253`,
      'is not valid. Use up to 63 letters, digits, dots, dashes and underscores, after an optional prefix such as example.org/.',
    ),
    ...noKeyIn(
      typedKeys,
      `belongs to a typed field. Set it through ${typedFields}.`,
    ),
    ...noKeyIn(operatorKeys, 'is written by the operator. Remove it.'),
  ];
}

/** Whether a spec switches the component on, by its toggle or its plain label. */
function isOn(spec: string, component: PlatformComponent): string {
  const { id, label, values, reserved } = component;
  const toggle = `${spec}.platform.${id}`;
  return reserved || values.on === undefined
    ? toggle
    : `(${toggle} || (has(${spec}.labels) && '${label}' in ${spec}.labels${
        values.off === undefined
          ? ''
          : ` && ${spec}.labels['${label}'] == '${values.on}'`
      }))`;
}

function notNewlyOn(component: PlatformComponent): SchemaRule {
  const { id, title, retiredNote = 'Switch it off.' } = component;
  return {
    // An adopted cluster runs what it runs already.
    rule: `!${isOn('self', component)} || (oldSelf.hasValue() ? ${isOn('oldSelf.value()', component)} : self.adopt)`,
    optionalOldSelf: true,
    // The API server refuses a message of several lines.
    message: `${title} is retired. ${retiredNote}`.replace(/\s+/g, ' ').trim(),
    fieldPath: `.platform.${id}`,
  };
}

/** The rules for `spec`. In enrich mode the operator prefixes labels, so no ApplicationSet would see a toggle. */
export function toggleRules(
  { groups, components }: Catalogue,
  alternative: string,
): SchemaRule[] {
  const notInEnrichMode = groups.map(({ id }) => {
    const anyOn = components
      .filter(({ group }) => group === id)
      .map(component => `self.platform.${component.id}`)
      .join(' || ');
    return {
      rule: `!has(self.existingSecretRef) || !(${anyOn})`,
      message: `Components cannot be switched on with existingSecretRef. Switch them off, or use ${alternative}.`,
      fieldPath: `.platform.${id}`,
    };
  });
  return [
    ...notInEnrichMode,
    ...components.filter(({ retired }) => retired).map(notNewlyOn),
  ];
}
