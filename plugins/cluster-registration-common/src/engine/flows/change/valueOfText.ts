import type { JsonValue } from '@backstage/types';
import type { Schema } from '../../schema/Schema';

function parseJson(text: string): JsonValue | undefined {
  try {
    return JSON.parse(text, (_, value) =>
      // Too large a number would travel as null, and remove the field.
      Math.abs(value) === Infinity ? String(value) : value,
    );
  } catch {
    return undefined;
  }
}

/**
 * What someone typed, as the type that the schema gives the field. So `10.30`
 * and `no` stay text where text is wanted. What does not fit is left for the checks.
 */
export function valueOfText(text: string, schema: Schema): JsonValue {
  if (schema.type === 'string') {
    return text;
  }
  if (schema.items?.type === 'string' && !text.startsWith('[')) {
    return text ? text.split(',').map(item => item.trim()) : [];
  }
  const value = parseJson(text);
  return schema['x-kubernetes-int-or-string'] && !Number.isSafeInteger(value)
    ? text
    : (value ?? text);
}
