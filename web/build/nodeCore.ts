// A build of the core, in Node.

import { readFileSync } from "node:fs";
import { type Call, type Calls, type Reply, start } from "../src/core/api.ts";

type Ask = <C extends Call>(call: C, ...args: Parameters<Calls[C]>) => ReturnType<Calls[C]>;

async function load(build: string): Promise<Ask> {
  const folder = new URL(`../pkg/${build}/`, import.meta.url).href;
  Object.assign(globalThis, { unstuckHost: { now: () => performance.now(), report() {}, load() {}, save() {} } });
  const module = await WebAssembly.compile(readFileSync(new URL("core_bg.wasm", folder)));
  const binding = await start({ folder, module });
  return (call, ...args) => {
    const reply: Reply<never> = JSON.parse(binding[call](...args));
    if (reply.Err) throw new Error(`${call}(${args.join(", ")}) failed: ${reply.Err.reason}`);
    return reply.Ok;
  };
}

// A binding holds one instance, so all callers share it.
const loading = new Map<string, Promise<Ask>>();

export function nodeCore(build = "full"): Promise<Ask> {
  const core = loading.get(build) ?? load(build);
  loading.set(build, core);
  return core;
}
