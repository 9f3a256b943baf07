import {
  type Finding,
  YAML_LIMITS,
  type YamlFile,
  decodeText,
  encodingOf,
  readYaml,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Source } from './readSources';
import { unpackList } from './unpackList';

function unreadable(fault: Omit<Finding, 'severity' | 'path'>): YamlFile {
  return {
    documents: [],
    findings: [{ severity: 'error', path: '', ...fault }],
  };
}

function wrongEncoding({ file, bytes }: Source): YamlFile {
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
    file,
    line: readable.split('\n').length,
  });
}

/** The documents of a file, each able to say where in which file a finding is. */
export function parseSource(source: Source): YamlFile {
  const { file, bytes } = source;
  if (bytes.length > YAML_LIMITS.size) {
    const message = `The file is larger than ${YAML_LIMITS.size / 2 ** 20} MiB.`;
    return unreadable({ code: 'too-large', message, hint: 'Split it.', file });
  }
  const text = decodeText(bytes);
  if (text === undefined) {
    return wrongEncoding(source);
  }
  const inFile = (finding: Finding): Finding => ({ ...finding, file });
  const { documents, findings } = readYaml(text);
  return {
    documents: documents.flatMap(({ value, misreadings, locate }) =>
      unpackList({
        value,
        misreadings: misreadings.map(inFile),
        locate: finding => inFile(locate(finding)),
      }),
    ),
    findings: findings.map(inFile),
  };
}
