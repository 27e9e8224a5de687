// A worker that is held before its first statement has no timer functions yet: they arrive on its
// prototype. These stand in for them, so that they can be wrapped before the worker's script runs.

type TimerFunction = (...args: unknown[]) => unknown;

for (const name of ["setTimeout", "setInterval", "clearTimeout", "clearInterval"]) {
  if (name in globalThis) continue;
  const standIn: TimerFunction = (...args) => {
    const real: TimerFunction = Reflect.get(Object.getPrototypeOf(globalThis), name, globalThis);
    return Reflect.apply(real, globalThis, args);
  };
  Reflect.set(globalThis, name, standIn);
}

export {};
