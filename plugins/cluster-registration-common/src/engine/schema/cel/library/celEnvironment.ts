import { type CelEnv, type CelMap, celEnv, celFunc } from '@bufbuild/cel';
import { strings } from '@bufbuild/cel/ext';
import once from 'lodash/once';
import { compilePattern } from '../../compilePattern';
import { DYN, MAP } from '../Opaque';
import { spend } from '../steps';
import { addresses } from './addresses';
import { lists } from './lists';
import { methodsOf } from './methodsOf';
import { operators } from './operators';
import { optionals } from './optionals';
import { QUANTITY, quantities } from './quantities';
import { texts } from './texts';
import { urls } from './urls';
import { VERSION, versions } from './versions';

function compare(a: CelMap, b: CelMap): number {
  return VERSION.is(a)
    ? VERSION.unwrap(a).compare(VERSION.unwrap(b))
    : Math.sign(Number(QUANTITY.unwrap(a).nanos - QUANTITY.unwrap(b).nanos));
}

/** The functions that Kubernetes 1.34 gives to the rules of a CRD. */
export const celEnvironment: () => CelEnv = once(() =>
  celEnv({
    re2: { compile: compilePattern },
    funcs: [
      ...strings.filter(({ name }) => name !== 'split'),
      ...operators(),
      ...optionals(),
      ...lists(),
      ...texts(),
      ...urls(),
      ...addresses(),
      ...quantities(),
      ...versions(),
      ...methodsOf<CelMap>(MAP, {
        compareTo: (a, b: CelMap) => BigInt(compare(a, b)),
        isGreaterThan: (a, b: CelMap) => compare(a, b) > 0,
        isLessThan: (a, b: CelMap) => compare(a, b) < 0,
      }),
      celFunc('__step', [DYN], DYN, goesOn => {
        spend(1);
        return goesOn;
      }),
    ],
  }),
);
