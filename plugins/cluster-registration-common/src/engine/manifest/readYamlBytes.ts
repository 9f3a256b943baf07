import {
  getBOMEncoding,
  legacyHookDecode,
} from '@exodus/bytes/encoding-lite.js';
import type { Finding } from '../findings/Finding';
import { decodeText } from './decodeText';
import { Unreadable, YAML_LIMITS } from './limits';
import { type YamlFile, readYaml } from './readYaml';
import { unpackList } from './unpackList';

function unreadable(fault: Omit<Finding, 'severity' | 'path'>): YamlFile {
  return {
    documents: [],
    findings: [{ severity: 'error', path: '', ...fault }],
  };
}

function wrongEncoding(bytes: Uint8Array): YamlFile {
  const text = legacyHookDecode(bytes);
  const offset = text.search(/[\0\ufffd]/);
  const invalid = getBOMEncoding(bytes)?.startsWith('utf-16')
    ? 'The file starts as UTF-16, but does not go on so.'
    : 'This line is not UTF-8. The file may be in a Windows or Latin code page.';
  return unreadable({
    code: 'invalid-encoding',
    message:
      text[offset] === '\0'
        ? 'This line holds a NUL character. Kubernetes cannot read that, nor a file that is UTF-32, or UTF-16 without a byte order mark.'
        : invalid,
    hint: 'Save it as UTF-8.',
    line: text.slice(0, offset).split('\n').length,
  });
}

/** Reads a file as kubectl does: in UTF-8 or UTF-16, with the items of a list as documents. */
export function readYamlBytes(bytes: Uint8Array): YamlFile {
  if (bytes.length > YAML_LIMITS.size) {
    const { code, message, hint } = Unreadable.tooLarge();
    return unreadable({ code, message, hint });
  }
  const text = decodeText(bytes);
  if (text === undefined) {
    return wrongEncoding(bytes);
  }
  const { documents, findings } = readYaml(text);
  return { documents: documents.flatMap(unpackList), findings };
}
