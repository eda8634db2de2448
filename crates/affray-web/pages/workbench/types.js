// The shapes of what the workbench keeps, and of what `affray-workbench` answers.

/** @import {PackInfo, Place as Location} from "../arena/types.js" */

/**
 * @typedef {object} Game
 * @property {string} id `built-in:classic`, `served:` and its id on the server, or `copy:` and its path.
 * @property {boolean} [isFolder] Of a copy: whether that is what was given.
 * @property {[path: string, content: Blob | null][]} [files] Of a copy. Of most, only the name matters.
 *
 * @typedef {{battles: number, planned?: number | null}} Progress
 * @typedef {{ok: boolean, result?: any, error?: any, progress?: Progress}} Reply
 *
 * @typedef {object} Connection One workbench, in a worker or a process. It takes one request at a time.
 * @property {(request: string, onProgress?: (progress: Progress) => void) => Promise<Reply>} exchange
 * @property {() => void} close It stops whatever is under way.
 *
 * @typedef {{id: string, name: string}} Named
 * @typedef {PackInfo & {routes: Named[], places: (Named & {can_visit: boolean, can_roam: boolean})[], caveats: {message?: string, spoils?: boolean}[]}} Info
 * @typedef {{path: string, field: string, value: string}} WrittenNumber
 * @typedef {{table: string, name: string, numbers: WrittenNumber[]}} Entry
 * @typedef {{entry: string, field: string, value: string, location: Location | null}} Place With no location, it is in the editor.
 * @typedef {{set?: string[], encounter?: string, route?: string, level?: number, ai?: string, battles?: number}} Study
 * @typedef {{result: any, report: string}} Answer
 */

export {};
