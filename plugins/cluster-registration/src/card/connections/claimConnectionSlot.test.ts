import { claimConnectionSlot } from './claimConnectionSlot';

// jsdom has no BroadcastChannel. The browser tests use the real one.
const open = new Set();
beforeEach(() => {
  jest.useFakeTimers();
  open.clear();
  global.BroadcastChannel = class {
    constructor() {
      open.add(this);
    }
    postMessage(data) {
      if (!open.has(this)) return;
      const copy = { ...data };
      for (const other of [...open].filter(each => each !== this)) {
        setTimeout(() => open.has(other) && other.onmessage({ data: copy }));
      }
    }
    close() {
      open.delete(this);
    }
  };
});
afterEach(() => jest.useRealTimers());

function openTabs(count, apartMs) {
  const tabs = [];
  const holders = () => tabs.flatMap((tab, index) => (tab.held ? [index] : []));
  let most = 0;
  const openTab = () => {
    const tab = {};
    tab.withdraw = claimConnectionSlot(held => {
      tab.held = held;
      most = Math.max(most, holders().length);
    });
    tabs.push(tab);
    jest.advanceTimersByTime(apartMs);
  };
  Array.from({ length: count }).forEach(openTab);
  jest.advanceTimersByTime(100);
  return { tabs, holders, most };
}

it.each([0, 10, 700])(
  'never lets more than two of ten tabs hold a slot, opened %d ms apart',
  apartMs => {
    const { holders, most } = openTabs(10, apartMs);
    expect({ now: holders().length, most }).toEqual({ now: 2, most: 2 });
  },
);

it('prefers the newest tabs, and passes a slot on when one closes', () => {
  const { tabs, holders } = openTabs(5, 100);
  expect(holders()).toEqual([3, 4]);
  tabs.pop().withdraw();
  jest.advanceTimersByTime(10);
  expect(holders()).toEqual([2, 3]);
});

it('takes over the slot of a tab that crashed', () => {
  const { tabs } = openTabs(3, 100);
  [...open].pop().close();
  jest.advanceTimersByTime(2_000);
  expect(tabs[0].held).toBe(false);
  jest.advanceTimersByTime(4_000);
  expect(tabs[0].held).toBe(true);
});
