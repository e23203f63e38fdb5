// The types of the JSON that the Go side writes into the page. The Go types of the same names explain each key.

/** @typedef {[index: number, generation: number]} Handle */
/** @typedef {[x: number, y: number]} Point */

/**
 * @typedef {object} MatchData
 * @property {number} width
 * @property {number} height
 * @property {number} footprint
 * @property {{name: string, building: boolean}[]} roles
 * @property {string[]} factions
 * @property {{name: string, role: number, work: number}[]} definitions
 * @property {SideData} reference
 * @property {ClientData[]} clients
 * @property {EventData[]} [marks]
 * @property {EventData | null} focus
 */

/**
 * @typedef {object} SideData
 * @property {string} name
 * @property {RunData} run
 * @property {string | null} events
 */

/** @typedef {SideData & {slot: number, standings: Standing[], differences: string}} ClientData */

/**
 * @typedef {object} Standing
 * @property {number} first
 * @property {number} last
 * @property {"same" | "recorded" | "proven" | "possible" | "unknown"} kind
 * @property {string} label
 * @property {string} text
 */

/** @typedef {{first_tick: number, tables: Table[], frames: string}} RunData */
/** @typedef {{name: string, start: number, rows: number, row_size: number, columns: Column[]}} Table */
/** @typedef {{name: string, unit: string, offset: number, causes?: string[]}} Column */

/**
 * An event of the simulation, or a mark.
 * @typedef {object} EventData
 * @property {number} tick
 * @property {string} text
 * @property {string} [kind]
 * @property {string} [mark]
 * @property {string} [label]
 * @property {[first: number, last: number]} [range]
 * @property {boolean} [notable]
 * @property {boolean} [refused]
 * @property {number} [slot]
 * @property {Handle[]} [about]
 * @property {Handle} [target]
 * @property {Subject} [subject]
 * @property {Point} [at]
 */

/** @typedef {{reference: Handle | null, client: Handle | null, fields?: string[]}} Subject */

/**
 * @typedef {object} Differences
 * @property {string[]} notes
 * @property {{cells: string[], subject?: Subject, at?: Point}[]} rows
 * @property {number} count
 * @property {Subject[]} subjects
 * @property {Subject[]} renumbered
 */

export {};
