export * from './grantsFor';
export * from './rbacFor';
export * from './TargetView';
export * from './viewer';
