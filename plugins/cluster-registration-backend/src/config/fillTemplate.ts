import { makeValidator, parseEntityRef } from '@backstage/catalog-model';
import {
  NOT_SHOWN,
  fillIn,
  shellWord,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

/** The sort of text that a template makes. */
export type Format = {
  /** Writes a value that follows `before`. Nothing if it cannot stand there. */
  escape?(value: string, before: string): string | undefined;
  /** What the whole must be. It completes "is not …". */
  expected: string;
  accepts(text: string): boolean;
};

/** With neither, a value is not known yet. `problem` follows the name of what is left out, and never quotes it. */
export type Filled = { text?: string; problem?: string };

const MAX_LENGTH = 4_096;
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/u;
// A private key, a password in a URL, or a JSON Web Token.
const CREDENTIAL = /PRIVATE KEY-----|:\/\/[^/\s:@]*:[^/\s@]+@|\beyJ[\w-]+\.eyJ/;
const URL_START = /^[a-z][\w+.-]*:\/\//i;

const IN_DOUBLE_QUOTES = /(?:[^"`\\$]|\\.|\$(?=\w))*/.source;
const UNQUOTED = /[^'"`\\#$<(]|\\.|\$(?=[\w(])|<(?!<)|\((?!\()/.source;
/**
 * The start of a command, and the quote that it leaves open. It does not match where quoting
 * follows other rules: after a backtick, `#`, `<<`, `((`, `$'`, `${`, or `$(` between double quotes.
 */
const COMMAND_START = new RegExp(
  `^(?:${UNQUOTED}|'[^']*'|"${IN_DOUBLE_QUOTES}")*(?:(')[^']*|(")${IN_DOUBLE_QUOTES})?$`,
);

const validators = makeValidator();

export function encodeUrlPart(value: string): string {
  return encodeURIComponent(value).replace(
    /[!'()*]/g,
    character => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

function inUrl(value: string, before: string): string | undefined {
  if (URL_START.test(before) && !/[/?#]/.test(before.replace(URL_START, ''))) {
    return /^[\w.:[\]-]+$/.test(value) ? value : undefined;
  }
  // A browser takes these for steps in the path, even if they are encoded.
  return /^\.\.?$/.test(value) ? undefined : encodeUrlPart(value);
}

function inText(value: string, before: string): string | undefined {
  return URL_START.test(before) ? inUrl(value, before) : value;
}

function inCommand(value: string, before: string): string | undefined {
  const start = COMMAND_START.exec(before);
  const isOption = value.startsWith('-') && /(?:^|\s)['"]?$/.test(before);
  if (!start || isOption) {
    return undefined;
  }
  const quote = start[1] ?? start[2] ?? '';
  const word = shellWord(value);
  return word === value ? word : `${quote}${word}${quote}`;
}

function isOneLine(text: string): boolean {
  return !UNPRINTABLE.test(text);
}

/** Other plugins make links of annotations. Browsers pass over blanks in a scheme. */
function isInert(text: string): boolean {
  return (
    isOneLine(text.replace(/[\t\n]/g, '')) &&
    !/^(?:javascript|vbscript|data):/i.test(text.replace(/\s/g, ''))
  );
}

function isSystem(text: string): boolean {
  try {
    const { kind, namespace, name } = parseEntityRef(text, {
      defaultKind: 'system',
      defaultNamespace: 'default',
    });
    return (
      kind.toLowerCase() === 'system' &&
      validators.isValidNamespace(namespace) &&
      validators.isValidEntityName(name)
    );
  } catch {
    return false;
  }
}

export function tagsIn(text: string): string[] {
  return text.split(',').map(tag => tag.trim().toLowerCase());
}

export const FORMATS = {
  annotation: {
    escape: inText,
    expected: 'printable text that no browser would run',
    accepts: isInert,
  },
  label: {
    expected: 'at most 63 letters and digits, with - _ or . between them',
    accepts: validators.isValidLabelValue,
  },
  tags: {
    expected:
      'tags of at most 63 letters, digits and : + #, with - between them',
    accepts: text => tagsIn(text).every(validators.isValidTag),
  },
  system: { expected: 'the name or reference of a System', accepts: isSystem },
  link: {
    // A value at the very start is an address itself.
    escape: (value, before) => (before ? inUrl(value, before) : value),
    expected: 'an http or https address',
    accepts: text =>
      /^https?:\/\/[^\s*/?#\\]+(?:[/?#]\S*)?$/i.test(text) &&
      isOneLine(text) &&
      URL.canParse(text),
  },
  address: {
    escape: inText,
    expected: 'one line of printable text',
    accepts: text => isOneLine(text) && isInert(text),
  },
  command: {
    escape: inCommand,
    expected: 'one line of printable text',
    accepts: isOneLine,
  },
} satisfies Record<string, Format>;

function problemOfValue(value: string): string | undefined {
  if (value.length > MAX_LENGTH) {
    return `is longer than ${MAX_LENGTH} characters`;
  }
  if (value.includes(NOT_SHOWN) || CREDENTIAL.test(value)) {
    return 'would show a secret';
  }
  // Half a surrogate pair can be neither encoded nor stored.
  return /\p{Cs}/u.test(value) ? 'is not printable' : undefined;
}

/** Checks a text that is to be used as it is. */
export function checkText(text: string, format: Format): Filled {
  const problem =
    problemOfValue(text) ??
    (format.accepts(text) ? undefined : `is not ${format.expected}`);
  return problem ? { problem } : { text };
}

/** @param values - from a manifest without its secrets */
export function fillTemplate(
  template: string,
  values: object,
  format: Format,
): Filled {
  let problem: string | undefined;
  let isKnown = true;
  const text = fillIn(template, values, (value, path, before) => {
    if (value === undefined) {
      isKnown = false;
      return '';
    }
    problem ??= problemOfValue(value);
    const escaped =
      problem || !format.escape ? value : format.escape(value, before);
    if (escaped === undefined) {
      problem = `cannot safely hold the value of {${path}} in that place`;
    }
    return escaped ?? '';
  });
  if (!isKnown) {
    return {};
  }
  return problem ? { problem } : checkText(text, format);
}
