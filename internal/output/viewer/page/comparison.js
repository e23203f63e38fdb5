// A client beside the reference, at one tick.

/** @import { Subject } from "./data.js" */
/** @import { Identity } from "./identity.js" */
/** @import { Match } from "./match.js" */
/** @import { Client } from "./side.js" */
import { identityOf } from "./identity.js";
import { Scene } from "./scene.js";

/** The two may have one entity under different indices. @typedef {"reference" | "client"} Numbering */

/** @param {Subject} subject @param {Numbering} numbering */
export function identityIn(subject, numbering) {
  const handle = subject[numbering];
  return handle && identityOf(handle);
}

export class Comparison {
  /** @param {Match} match @param {Client} client @param {number} tick */
  constructor(match, client, tick) {
    const isOnPage = client.run.seek(tick);
    this.client = client;
    this.standing = client.standingAt(tick);
    /** Both are null where the page has no state of the client's own. */
    this.scene = isOnPage ? new Scene(match, client.run) : null;
    this.differences = isOnPage ? client.differences : null;
  }

  /**
   * Gives the identity that an entity has in the other numbering, or null if the other lacks it.
   * @param {Identity} identity @param {Numbering} from
   */
  counterpart(identity, from) {
    const { renumbered = [], subjects = [] } = this.differences ?? {};
    const subject = [...renumbered, ...subjects].find(each => identityIn(each, from) === identity);
    return subject ? identityIn(subject, from === "client" ? "reference" : "client") : identity;
  }

  /** Lists the names of an entity's fields that differ. @param {Identity} identity @param {Numbering} numbering */
  fieldsThatDiffer(identity, numbering) {
    return this.differences?.subjects.find(each => identityIn(each, numbering) === identity)?.fields ?? [];
  }
}
