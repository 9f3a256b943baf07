import type { Finding } from '../findings/Finding';
import { decodeText, encodingOf } from './decodeText';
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
  const encoding = encodingOf(bytes);
  const messages = {
    'utf-8':
      'This line is not UTF-8. The file may be in a Windows or Latin code page.',
    'utf-16le': 'The file starts as UTF-16, but does not go on so.',
    'utf-16be': 'The file starts as UTF-16, but does not go on so.',
    'utf-32': 'The file is UTF-32, which Kubernetes does not read.',
  };
  const readable =
    encoding === 'utf-8'
      ? new TextDecoder().decode(bytes).split('\ufffd', 1)[0]
      : '';
  return unreadable({
    code: 'invalid-encoding',
    message: messages[encoding],
    hint: 'Save it as UTF-8.',
    line: readable.split('\n').length,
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
