const MIB = 1024 * 1024;

/**
 * What {@link readYaml} accepts of one file. All are far above real use: etcd
 * refuses an object over 1.5 MiB.
 */
export const YAML_LIMITS = {
  size: 8 * MIB,
  depth: 100,
  /** How much longer the file may get with its aliases written out. */
  aliasGrowth: 2 * MIB,
} as const;

/** A fault that leaves a document without a meaning. */
export class Unreadable extends Error {
  static tooLarge(): Unreadable {
    const message = `The file is larger than ${YAML_LIMITS.size / MIB} MiB.`;
    return new Unreadable('too-large', 0, message, 'Split it.');
  }

  static tooDeep(offset: number): Unreadable {
    const message = `Values are nested more than ${YAML_LIMITS.depth} levels deep.`;
    return new Unreadable('too-deep', offset, message);
  }

  static tooManyAliases(offset: number): Unreadable {
    const message = `The aliases expand to more than ${YAML_LIMITS.aliasGrowth / MIB} MiB.`;
    return new Unreadable('too-many-aliases', offset, message, 'Use fewer.');
  }

  static invalid(offset: number, reason: string, hint?: string): Unreadable {
    const message = `This is not valid YAML: ${reason}.`;
    return new Unreadable('invalid-yaml', offset, message, hint);
  }

  constructor(
    readonly code: string,
    readonly offset: number,
    message: string,
    readonly hint?: string,
  ) {
    super(message);
  }
}
