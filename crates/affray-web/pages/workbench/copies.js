// Games that were picked or dropped. The browser keeps a copy of each, so that it is still there after a reload.

import { ApiError } from "../api.js";

/** @import {Game} from "./types.js" */
/** @typedef {[path: string, read: () => Promise<File> | File]} Found */

const MOST_MIB = 256;
const MOST_FILES = 100_000;
/** What a pack or a project may be read from. Pictures and sound stay where they are. */
const HAS_CONTENT = /\.(toml|json|csv|tsv|xlsx)$|(^|\/)js\/plugins\.js$/i;
/** For the rest of this visit, also where the browser will not store them. @type {Map<string, Game>} */
const atHand = new Map();

const TABS = new BroadcastChannel("affray-workbench");

/** @param {(id: string) => void} listener */
export function onCopiedElsewhere(listener) {
  TABS.addEventListener("message", ({ data: id }) => {
    atHand.delete(id);
    listener(id);
  });
}

/** @param {string} message */
const refusal = (message) => new ApiError(400, { code: "unreadable", message });

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @template T @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => IDBRequest<T>} use @returns {Promise<T>} */
async function inStore(mode, use) {
  const opening = indexedDB.open("affray-workbench");
  opening.onupgradeneeded = () => opening.result.createObjectStore("games", { keyPath: "id" });
  const database = await settled(opening);
  const transaction = database.transaction("games", mode);
  const request = use(transaction.objectStore("games"));
  database.close();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @returns {Promise<string[]>} */
export async function listCopies() {
  const stored = await inStore("readonly", (store) => store.getAllKeys()).catch(() => []);
  return [...new Set([...stored.map(String), ...atHand.keys()])];
}

/** @param {string} id @returns {Promise<Game | undefined>} */
export const findCopy = async (id) =>
  atHand.get(id) ?? (await inStore("readonly", (store) => store.get(id)).catch(() => undefined));

/** @param {string} id */
export async function forgetCopy(id) {
  atHand.delete(id);
  await inStore("readwrite", (store) => store.delete(id)).catch(() => {});
}

/** In the place of an earlier one of its name. Says whether it will outlast a reload. @param {Game} game */
export async function keepCopy(game) {
  await forgetCopy(game.id);
  atHand.set(game.id, game);
  const isKept = await inStore("readwrite", (store) => store.put(game)).then(
    () => true,
    () => false,
  );
  TABS.postMessage(game.id);
  return isKept;
}

/** @param {Found[]} found One folder's files, one file, or several that together are a pack. @returns {Promise<Game>} */
async function copyOf(found) {
  const tops = new Set(found.map(([path]) => path.split("/")[0]));
  const [top = ""] = tops;
  if (tops.size === 0) throw refusal("There are no files in that.");
  if (
    /\.(rpg|rmmz)project$/i.test(top) ||
    found.some(([path]) => /^(data\/)?(System|Enemies|Troops)\.json$/.test(path))
  )
    throw refusal("Give the project's whole folder: the one that has `data` and `js` in it.");
  const projects = found.flatMap(([path]) => /^(.*?)(\/www)?\/data\/System\.json$/.exec(path)?.[1] ?? []);
  if (projects.length > 0 && !(tops.size === 1 && projects.includes(top)))
    throw refusal(`Give one project's own folder, such as ${projects[0]}.`);
  /** @type {NonNullable<Game["files"]>} */
  const files = [];
  let bytes = 0;
  for (const [path, read] of found.filter(([path]) => !path.includes("/."))) {
    try {
      const file = HAS_CONTENT.test(path) ? await read() : null;
      bytes += file?.size ?? 0;
      if (bytes > MOST_MIB * 2 ** 20) throw refusal(`A game's data files may hold ${MOST_MIB} MiB in all.`);
      // A file that is only referred to cannot be read once the editor has saved it again.
      files.push([tops.size > 1 ? `game/${path}` : path, file && new Blob([await file.arrayBuffer()])]);
    } catch (error) {
      throw error instanceof DOMException ? refusal(`${path} cannot be read: ${error.message}`) : error;
    }
  }
  return { id: `copy:${tops.size > 1 ? "game" : top}`, files, isFolder: found.some(([path]) => path.includes("/")) };
}

/** @param {number} count */
function checkCount(count) {
  if (count > MOST_FILES) throw refusal(`A game's folder may hold ${MOST_FILES.toLocaleString("en")} files.`);
}

/** @param {File[]} files */
export async function copyPicked(files) {
  checkCount(files.length);
  return copyOf(files.map((file) => [file.webkitRelativePath || file.name, () => file]));
}

/** Call it within the event, after which the browser takes the items back. @param {DataTransfer} dropped */
export async function copyDropped(dropped) {
  const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return copyPicked([...dropped.files]);
  /** @type {Found[]} */
  const found = [];
  for (const entry of entries) {
    checkCount(entries.length);
    if (entry.isFile) {
      const file = /** @type {FileSystemFileEntry} */ (entry);
      found.push([entry.fullPath.slice(1), () => new Promise((resolve, reject) => file.file(resolve, reject))]);
    } else if (!entry.name.startsWith(".")) {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      /** @returns {Promise<FileSystemEntry[]>} */
      const next = () =>
        new Promise((resolve, reject) =>
          reader.readEntries(resolve, () =>
            reject(refusal(`${entry.name} cannot be dropped here. Use "Open a folder".`)),
          ),
        );
      for (let more = await next(); more.length > 0; more = await next()) entries.push(...more);
    }
  }
  return copyOf(found);
}
