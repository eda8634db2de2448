// The workbench's one file, which `AFFRAY_WORKBENCH` names: opened from disk, and from a plain file host.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { openPage } from "./support/index.js";
import { CRATE, contextsOf } from "./support/server.js";
import { DESK, designer, FEUD, folderOf, rateOf, testWorkbench } from "./support/workbench.js";

const file = process.env.AFFRAY_WORKBENCH ?? debugBuild();

function debugBuild() {
  const out = join(tmpdir(), "affray-workbench.html");
  execFileSync(process.execPath, [join(CRATE, "standalone/build.js"), out, "--debug"], { stdio: [0, 2, 2] });
  return out;
}

function open(t, url, route) {
  t.after(() => Promise.all(contextsOf.get(t).map((context) => context.close())));
  return openPage(t, { url }, `${url}#${route}`, DESK);
}

testWorkbench("disk", (t, route) => open(t, pathToFileURL(file).href, route));

test("from a file host it asks for nothing more, and opens a folder that is dropped on it", async (t) => {
  const asked = [];
  const host = createServer((request, response) => {
    asked.push(request.url);
    response.setHeader("Content-Type", "text/html").end(readFileSync(file));
  }).listen(0, "127.0.0.1");
  await once(host, "listening");
  const page = designer(await open(t, `http://127.0.0.1:${host.address().port}/some/where.html`, ""));
  t.after(() => host.close());
  await page.getByRole("link", { name: "classic" }).waitFor();

  const folder = folderOf(t, { "pack.toml": FEUD, "notes.txt": "To do" });
  const session = await page.context().newCDPSession(page);
  const drag = { x: 600, y: 200, data: { items: [], files: [folder], dragOperationsMask: 1 } };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, ...drag });
  await page.tab("Encounter");
  await page.showsRate(rateOf(folder, "--battles", "10000"));
  assert.deepEqual(asked, ["/some/where.html"]);
});
