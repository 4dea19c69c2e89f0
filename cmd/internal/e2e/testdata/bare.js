// bare compiles, links and runs a program with a site's own tools and workers, but with no kernel. It returns what that prints.
globalThis.bare = async (source) => {
  const base = new URL("../extensions/puzzlebook/", location);
  const memo = (globalThis.bareMemo ??= new Map());
  const once = (key, make) => memo.get(key) ?? memo.set(key, make()).get(key);
  const unpack = async (name) =>
    new Uint8Array(await new Response((await fetch(new URL(name, base))).body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  const index = await once("index", async () => (await fetch(new URL("index.json", base))).json());
  const script = await once("script", async () => URL.createObjectURL(new Blob([await unpack(index.Worker)])));
  const tools = once("tools", () => new Worker(script));
  const call = (method, ...args) =>
    new Promise((resolve) => {
      tools.onmessage = ({ data }) => resolve(data.value);
      tools.postMessage({ id: 1, method, args });
    });

  const paths = new Set(["runtime", ...[...source.matchAll(/import "(.*)"/g)].map((match) => match[1])]);
  let config = "";
  for (const path of paths) {
    if (path === "unsafe") continue;
    const { Imports = [], Archive } = index.Packages[path];
    Imports.forEach((other) => paths.add(other));
    await once(Archive, async () => call("put", `/${Archive}`, await unpack(Archive)));
    config += `packagefile ${path}=/${Archive}\n`;
  }
  const bytes = (text) => new TextEncoder().encode(text);
  async function tool(name, flags, input, content) {
    const module = await once(name, async () => WebAssembly.compile(await unpack(name)));
    const args = ["tool", "-o", "/out", "-importcfg", "/config", ...flags, input];
    const inputs = [["/config", bytes(config)], [input, content]];
    const { said, output } = await call("tool", module, { args, env: ["GOGC=off"], dir: "/", inputs, output: "/out" });
    if (!output) throw new Error(said);
    return output;
  }
  const object = await tool(index.Compile, ["-p", "main", "-complete", "-dwarf=false", "-pack"], "/main.go", bytes(source));
  const program = await tool(index.Link, ["-s", "-w"], "/main.a", object);

  const worker = new Worker(script);
  const module = await WebAssembly.compile(program);
  let printed = "";
  await new Promise((exit) => {
    worker.onmessage = ({ data: { id, method, args } }) => {
      if (method === "exit") exit();
      if (method !== "system") return;
      if (args[0] === "write") printed += new TextDecoder().decode(args[2]);
      worker.postMessage(args[0] === "write" ? { id } : { id, error: { code: "ENOSYS" } });
    };
    worker.postMessage({ id: 1, method: "run", args: [{ module, args: ["main"], env: [], dir: "/" }] });
  });
  worker.terminate();
  return printed;
};
