// The decoded match, and the scene: what one run has at one tick, joined up for drawing.
"use strict";

const CHARTS = [{ column: "credits", title: "Credits" }, { column: "army", title: "Army" }];

// An index is used again after a death, so an entity's identity also has its generation.
function identityOf(index, generation) {
  return generation * 65536 + index;
}

function identityOfPacked(id) {
  return identityOf(id & 1023, id >>> 10);
}

function indexOf(identity) {
  return identity % 65536;
}

function generationOf(identity) {
  return Math.floor(identity / 65536);
}

// Gives "#17", with the generation if the index was used before.
function shortName(identity) {
  return `#${indexOf(identity)}` + (generationOf(identity) > 1 ? `.${generationOf(identity)}` : "");
}

class Match {
  static async load(data) {
    const lines = new TextDecoder().decode(await gunzip(data.events)).split("\n").filter(Boolean);
    const clients = await Promise.all(data.clients.map(async each => ({ ...each, run: await Run.load(each.run) })));
    return new Match(data, await Run.load(data.run), clients, lines.map(line => JSON.parse(line)));
  }

  constructor(data, run, clients, events) {
    Object.assign(this, data, { run, clients });
    this.firstTick = run.ticks[0];
    this.lastTick = run.ticks.at(-1);
    for (const event of events) {
      event.about = (event.about ?? []).map(pair => identityOf(...pair));
      event.at &&= { x: event.at[0] / CELL, y: event.at[1] / CELL };
      if (event.mark === "decided") event.label = "decided";
    }
    const fileMarks = data.marks.filter(mark => mark.tick >= this.firstTick && mark.tick <= this.lastTick)
      .map(mark => ({ ...mark, notable: true, about: [] }));
    this.events = events.concat(fileMarks).sort((a, b) => a.tick - b.tick);
    this.marks = this.events.filter(event => event.mark);
    this.teams = run.tables.fog.rows / 2 / this.height;
    this.reserves = run.rows("fields").map(field => Number(field.remaining));
    this.readSeries();
  }

  // Reads each chart's value for each slot at each frame, and finds the slots that ever had an entity.
  readSeries() {
    const run = this.run, table = run.tables.slots, frames = run.ticks.length;
    const column = name => table.columns.find(each => each.name === name);
    const charted = CHARTS.map(chart => column(chart.column)), units = column("units"), buildings = column("buildings");
    const playing = new Set();
    this.series = CHARTS.map(() => []);
    for (let frame = 0; frame < frames; frame++) {
      run.seekFrame(frame);
      for (let slot = 0; slot < table.rows; slot++) {
        if (run.value(table, slot, units) + run.value(table, slot, buildings) > 0) playing.add(slot);
        if (!playing.has(slot)) continue;
        charted.forEach((each, chart) => {
          this.series[chart][slot] ??= new Float64Array(frames);
          this.series[chart][slot][frame] = Number(run.value(table, slot, each));
        });
      }
    }
    this.slots = [...playing].sort();
  }

  eventsBetween(first, last) {
    const events = this.events;
    return events.slice(countWhile(events, e => e.tick < first), countWhile(events, e => e.tick <= last));
  }

  roleName(role) {
    return this.roles[role]?.name ?? `Role(${role})`;
  }

  // Gives a stored value, and beside it what it means.
  describe(column, value) {
    const meanings = {
      fixed: () => (value / CELL).toFixed(5),
      id: () => value && shortName(identityOfPacked(value)),
      role: () => this.roleName(value),
      faction: () => this.factions[value],
      definition: () => value && this.definitions[value]?.name,
    };
    const meaning = meanings[column.unit]?.();
    return meaning ? `${meaning} (${value})` : String(value);
  }

  // Returns the share of the work that is done on a site or a queued unit.
  share(definition, progress) {
    return clamp(progress / (this.definitions[definition]?.work || Infinity), 0, 1);
  }
}

class Scene {
  constructor(match, run) {
    this.run = run;
    this.fields = run.rows("fields");
    this.entities = new Map();
    for (const stored of run.rows("entities")) {
      const identity = identityOf(stored.index, stored["id.generation"]);
      this.entities.set(identity, {
        identity, stored, owner: stored.player_id, role: match.roleName(stored.role),
        building: match.roles[stored.role]?.building ?? false,
        x: stored.position_x / CELL, y: stored.position_y / CELL,
      });
    }
    const attach = (id, parts) => Object.assign(this.entities.get(identityOfPacked(id)) ?? {}, parts);
    for (const site of run.rows("sites")) {
      const role = match.roleName(match.definitions[site.definition_id]?.role);
      attach(site.entity, { site, role, building: true, built: match.share(site.definition_id, site.progress) });
    }
    for (const producer of run.rows("producers")) attach(producer.entity, { producer });
    for (const repair of run.rows("repairs")) attach(repair.builder, { repair });
    // A building's entity stands on the corner of a cell, and is drawn in the middle of its footprint.
    const shift = match.footprint % 2 / 2;
    for (const entity of this.entities.values()) {
      if (entity.building) Object.assign(entity, { x: entity.x + shift, y: entity.y + shift });
    }
  }

  atIndex(index) {
    return [...this.entities.values()].find(entity => entity.stored.index === index);
  }

  attackTargetOf({ stored }) {
    return this.entities.get(identityOf(stored["attack_target.index"], stored["attack_target.generation"]));
  }

  nameOf(identity) {
    return `${this.entities.get(identity)?.role ?? ""} ${shortName(identity)}`.trim();
  }
}
