import upperFirst from 'lodash/upperFirst';
import words from 'lodash/words';

const UNIT = /([KMGTP]iB)(?![a-z])/;

function wordsOf(name: string): string[] {
  return words(name).map(word =>
    /^[A-Z\d]{2,}$/.test(word) ? word : word.toLowerCase(),
  );
}

/** `bastion.publicIP` becomes `Bastion public IP`. */
export function labelOf(names: readonly string[]): string {
  return upperFirst(
    names
      .flatMap(name => name.split(UNIT))
      .flatMap(part => (UNIT.test(part) ? part : wordsOf(part)))
      .join(' '),
  );
}
