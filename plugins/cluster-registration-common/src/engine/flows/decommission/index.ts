export * from './branches';
export * from './describeProgress';
export * from './planDecommission';
export * from './types';
