import { labelOf } from './labelOf';

it.each([
  [['bastion', 'publicIP'], 'Bastion public IP'],
  [['sizeGiB'], 'Size GiB'],
  [['memoryMiBPerNode'], 'Memory MiB per node'],
  [['useWikiBot'], 'Use wiki bot'],
])('labels %j as %s', (names, label) => {
  expect(labelOf(names)).toBe(label);
});
